import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testFolder } from "../../project/test-folder.ts";
import { saving } from "../../project/system-error.ts";
import { Appender } from "./appender.ts";

const many = (text: string) => Array.from({ length: 200 }, (_, index) => ({ file: `out/${index}.txt`, text }));

test("pieces reach their files in order, whichever thread writes them", async () => {
  const folder = testFolder();
  await using appender = new Appender(folder);
  for (const pieces of [many("é"), [{ file: "out/199.txt", text: "🙂" }], many("z")]) await appender.append(pieces);
  await appender.settled();
  expect(readdirSync(join(folder, "out"))).toHaveLength(200);
  expect(readFileSync(join(folder, "out", "199.txt"), "utf8")).toBe("é🙂z");
});

test("what the system refuses the second thread is reported as a failure to save", async () => {
  const folder = testFolder();
  writeFileSync(join(folder, "out"), "");
  await using appender = new Appender(folder);
  await appender.append(many("a"));
  await expect(saving("out", () => appender.settled())).rejects.toMatchObject({ code: "not-saved" });
});
