import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { records, shell } from "./test-shell.ts";

test("synthesize prints as many examples as asked for, and importing them makes no real data", async () => {
  const { tercet, cwd } = shell();
  writeFileSync(join(cwd, "labels.txt"), "\uFEFFplace of birth\t[X] was born in [Y]\r\n");
  const { out, error } = await tercet("synthesize --labels labels.txt --count 2 --model 135M --threads 1");
  expect(error).toBe("");
  const example = { triplets: [{ label: "place of birth", origin: "synthetic", status: "accepted" }] };
  expect(records(out)).toMatchObject([example, example]);

  await tercet("import p -", out);
  expect(JSON.parse((await tercet("status p --json")).out)).toMatchObject({ documents: 0, examples: 2 });
  expect((await tercet("synthesize --labels labels.txt --model huge")).error).toContain('no language model "huge"');
});
