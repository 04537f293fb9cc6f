import { existsSync, readFileSync, statSync } from "node:fs";
import open from "open";
import { expect, test, vi } from "vitest";
import { testFolder } from "../project/test-folder.ts";
import { openBrowser } from "./open-browser.ts";

vi.mock("open");

test("the token reaches the browser in a private file, and not on a command line", async () => {
  const opened = await openBrowser("http://127.0.0.1:1/#secret", testFolder());
  const [page] = vi.mocked(open).mock.lastCall!;
  expect(page).not.toContain("secret");
  expect(readFileSync(page, "utf8")).toContain("url=http://127.0.0.1:1/#secret");
  // Windows has no such bits: a home folder is private there.
  expect(process.platform === "win32" ? 0 : statSync(page).mode & 0o077).toBe(0);
  await opened[Symbol.asyncDispose]();
  expect(existsSync(page)).toBe(false);
});
