import { expect, test } from "vitest";
import { shell } from "./test-shell.ts";

const TEXT = "Acme收购了青松公司。";

test("Chinese text on the English encoder gets advice, and the multilingual one gives its triplets", async () => {
  const { tercet } = shell();
  expect((await tercet("extract --threads 1 --search off", TEXT)).error).toContain("Add --multilingual");
  expect(await tercet("extract --threads 1 --multilingual --format carb", TEXT)).toMatchObject({
    out: expect.stringContaining("\t收购了\tAcme\t青松公司\n"),
    error: "",
  });
  expect((await tercet("extract --multilingual --project p")).error).toContain("cannot be used with");

  await tercet("import p -", TEXT);
  expect((await tercet("train p")).error).toContain("configure PROJECT --multilingual");
  expect(JSON.parse((await tercet("configure p --multilingual")).out)).toMatchObject({ multilingual: true });
  expect((await tercet("train p")).error).not.toContain("--multilingual");
  expect(JSON.parse((await tercet("configure p --no-multilingual")).out)).toMatchObject({ multilingual: false });
});
