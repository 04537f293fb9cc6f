import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FORMAT } from "../project/stored.ts";
import { TestCore } from "./test-core.ts";

/** Each was saved and exported by the release that wrote its format, and is never changed. Weights are left out. */
const FIXTURES = join(import.meta.dirname, "..", "project", "fixtures");

const recordsIn = (jsonl: string) =>
  jsonl
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Opens a copy, and checks that it is upgraded and exports as it did. */
async function openSaved(format: number) {
  const core = new TestCore();
  const fixture = join(FIXTURES, `format-${format}`);
  cpSync(fixture, core.folder, { recursive: true });
  const summary = await core.client.projects.open({ folder: core.folder });
  expect(JSON.parse(readFileSync(join(core.folder, "tercet.json"), "utf8"))).toMatchObject({ format: FORMAT });
  expect(recordsIn(await core.exported())).toEqual(recordsIn(readFileSync(`${fixture}.jsonl`, "utf8")));
  return { core, summary };
}

test("the current format has its fixture", () => {
  expect(readdirSync(FIXTURES)).toContain(`format-${FORMAT}`);
});

test("a project of format 1 opens whole, with its versions and its undo history", async () => {
  const { core, summary } = await openSaved(1);
  expect(summary).toMatchObject({
    notices: [],
    extractors: { current: "v1", versions: [{ id: "v1", trainedSentences: 1 }] },
  });

  expect((await core.client.edits.undo())!.summary.counts.sentences).toBe(0);
  await core.reopen();
  expect((await core.client.edits.redo())!.summary.counts.sentences).toBe(2);
});

test("a project of format 2 opens whole, with its labels, examples, rules and the edit in its journal", async () => {
  const { core, summary } = await openSaved(2);
  const { examples, rules, terms, edits } = core.client;
  expect(summary).toMatchObject({
    notices: [],
    extractors: { versions: [{ id: "v1", kind: "labelled", examples: 1 }] },
  });
  expect(summary.schema.labels).toContainEqual(expect.objectContaining({ template: "[X] works for [Y]" }));
  expect(await examples.list()).toMatchObject([{ verdict: "kept", head: [0, 2] }]);
  expect(await rules.list({ premise: "[X] works for [Y]" })).toMatchObject([
    { rule: { hypothesis: "[Y] employs [X]", status: "approved" } },
  ]);
  expect((await terms.list({ offset: 0, limit: 5 })).items).toEqual([{ term: "Nairobi", type: "place", id: "Q3870" }]);

  expect((await core.sentence()).note).toContain("note");
  await edits.undo();
  expect((await core.sentence()).note).toBeUndefined();
  await edits.undo();
  expect(await rules.premises()).toHaveLength(1);
});
