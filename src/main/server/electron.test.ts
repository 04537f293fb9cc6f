import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { paths } from "../paths.ts";
import { runElectron } from "./electron.ts";

describe.skipIf(process.platform === "win32")("with a shell script in Electron's place", () => {
  let binary: string;
  beforeEach(async () => {
    binary = join(await mkdtemp(join(tmpdir(), "tercet-")), "electron");
  });
  afterEach(() => rm(join(binary, ".."), { recursive: true }));

  test("it gets the app and the project's absolute path", async () => {
    await writeFile(binary, '#!/bin/sh\nprintf "%s\\n" "$@" > "$0.arguments"', { mode: 0o755 });
    expect(await runElectron("my notes", binary)).toBe(0);
    expect(await readFile(`${binary}.arguments`, "utf8")).toBe(`${paths.root}\n--project=${resolve("my notes")}\n`);
  });

  test("one that is missing or fails to start counts as unavailable", async () => {
    expect(await runElectron(undefined, binary)).toBeNull();
    await writeFile(binary, "#!/bin/sh\nexit 1", { mode: 0o755 });
    expect(await runElectron(undefined, binary)).toBeNull();
  });
});
