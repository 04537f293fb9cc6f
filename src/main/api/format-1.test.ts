import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TestCore } from "./test-core.ts";

/** Saved and exported by the release that wrote format 1. Its extractor's weights are left out. */
const FIXTURE = join(import.meta.dirname, "..", "project", "fixtures", "format-1");

test("a project of format 1 opens whole, with its versions and its undo history", async () => {
  const core = new TestCore();
  cpSync(FIXTURE, core.folder, { recursive: true });
  const summary = await core.client.projects.open({ folder: core.folder });
  expect(JSON.parse(readFileSync(join(core.folder, "tercet.json"), "utf8"))).toMatchObject({ format: 2 });
  expect(summary).toMatchObject({
    notices: [],
    extractors: { current: "v1", versions: [{ id: "v1", trainedSentences: 1 }] },
  });
  expect(JSON.parse(await core.exported())).toEqual(JSON.parse(readFileSync(`${FIXTURE}.jsonl`, "utf8")));

  expect((await core.client.edits.undo())!.summary.counts.sentences).toBe(0);
  await core.reopen();
  expect((await core.client.edits.redo())!.summary.counts.sentences).toBe(2);
});
