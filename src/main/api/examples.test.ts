import * as fc from "fast-check";
import { expect, test } from "vitest";
import { finish } from "../../shared/contract/job.ts";
import { changedExample, type StoredExample } from "../../shared/curation.ts";
import { EXAMPLE_KINDS } from "../../shared/example.ts";
import { formatJsonl } from "../formats/jsonl-writer.ts";
import { readProject } from "../project/reader.ts";
import { splitBy } from "../training/held-out.ts";
import { collect } from "./collect.ts";
import { trainingSampler } from "./examples/commission.ts";
import { documentOfExample, examplesIn } from "./examples/documents.ts";
import { examplesToTrainOn, markOf, type NewExample } from "./examples/store.ts";
import { TestCore } from "./test-core.ts";
import { goldDocument, goldDocuments } from "./test-labels.ts";
import { labelledSentenceOf } from "./training-sentences.ts";

function example(head: string, rest: Partial<NewExample> = {}): NewExample {
  const text = `${head} joined Acme.`;
  const tail = [text.length - 5, text.length - 1] as const;
  return { text, label: "employer", head: [0, head.length], tail, kind: "stated", score: 0.9, faults: [], ...rest };
}

const recordOf = (each: NewExample) => JSON.parse(formatJsonl(documentOfExample(each)));
const KEPT = { verdict: "kept" } as const;

async function exported(core: TestCore, options: object) {
  const batches = await Array.fromAsync(
    await core.client.documents.download({ format: "jsonl", name: "a", ...options }),
  );
  return batches.flatMap(({ pieces }) => pieces.map(({ text }) => text)).join("");
}

test("examples train, but are in no count, queue or evaluation, and leave only when asked for", async () => {
  const examples = [
    example("Bo", KEPT),
    example("Cy", { ...KEPT, kind: "denied" }),
    example("Di"),
    example("Ed", KEPT),
  ];
  const core = await TestCore.with(goldDocument(0), ...examples.map(recordOf));
  await core.reopen();
  expect(await core.client.projects.current()).toMatchObject({
    examples: 3,
    counts: { documents: 1, sentences: 1, triplets: { accepted: 1, rejected: 0, suggested: 0 } },
  });
  await using project = await readProject(core.folder);
  expect((await collect(project.snapshot, labelledSentenceOf)).decided).toMatchObject([{ text: goldDocument(0).text }]);
  expect(examplesToTrainOn(project.snapshot.state, [{ text: "ED joined Acme." }])).toMatchObject([
    { text: "Bo joined Acme.", complete: false, accepted: [{ label: "employer" }], rejected: [] },
    { text: "Cy joined Acme.", complete: false, accepted: [], rejected: [{ label: "employer" }] },
  ]);

  expect(await core.exported()).not.toContain("Acme");
  const lines = (await exported(core, { examples: true })).trim().split("\n");
  expect(lines.slice(1).map((line) => JSON.parse(line))).toMatchObject([
    { text: "Bo joined Acme.", metadata: { synthetic: "stated" }, triplets: [{ origin: "synthetic" }] },
    { text: "Ed joined Acme." },
  ]);
  await expect(exported(core, { examples: true, format: "tacred" })).rejects.toThrow("cannot mark examples");
});

test("verdicts are undone, and examples follow their label through a merge and a deletion", async () => {
  const core = await TestCore.with(goldDocument(1), recordOf(example("Bo", { faults: ["direction"] })));
  const { examples, edits, schema } = core.client;
  const ids = (await examples.list()).map(({ id }) => id);
  await examples.change({ examples: ids, change: KEPT });
  expect(await examples.report({ label: "employer" })).toMatchObject({ written: 1, passed: 0, kept: 1, usable: 1 });
  await edits.undo();
  expect((await examples.list())[0]!.verdict).toBeUndefined();

  await finish(schema.rename({ list: "labels", name: "employer", to: "place of birth" }));
  expect(await examples.list()).toMatchObject([{ label: "place of birth" }]);
  await finish(schema.remove({ list: "labels", name: "place of birth" }));
  expect(await examples.list()).toEqual([]);
  await edits.undo();
  expect(await examples.list()).toHaveLength(1);
});

test("a purge removes the examples that were written from the document", async () => {
  const core = await TestCore.with(goldDocument(0), goldDocument(3));
  const [first, second] = (await core.sentences()).map(({ document }) => document) as [string, string];
  await core.import(
    ...[example("Bo", { sources: markOf(first) }), example("Cy", { sources: markOf(second) })].map(recordOf),
  );
  const [derived] = await core.client.examples.list();
  const update = await finish(core.client.documents.purge({ document: first }));
  expect(update.examples).toEqual([{ put: [], remove: [derived!.id] }]);
  expect(await core.client.examples.list()).toMatchObject([{ text: "Cy joined Acme." }]);
});

test("the generator is shown nothing that is held out, by document or by sentence", async () => {
  const core = await TestCore.with(...goldDocuments(0, 60));
  await using project = await readProject(core.folder);
  const shown = await (await trainingSampler(project.snapshot, {}))(() => true, 60);
  const { decided } = await collect(project.snapshot, labelledSentenceOf);
  const heldOut = (["group", "sentence"] as const).flatMap((by) =>
    splitBy(by, decided).heldOut.map(({ text }) => text),
  );
  expect(Math.min(shown.length, heldOut.length)).toBeGreaterThan(10);
  expect(shown.filter(({ text }) => heldOut.includes(text))).toEqual([]);
});

const anyExample = fc
  .record({
    name: fc.string({ unit: fc.constantFrom("a", "é", "😀", "("), minLength: 1 }),
    kind: fc.constantFrom(...EXAMPLE_KINDS),
    isKept: fc.boolean(),
  })
  .map(({ name, kind, isKept }) => example(name, { kind, ...(isKept && KEPT) }));

test("an example comes back from its document as it was", async () => {
  await fc.assert(
    fc.property(anyExample, (each) => {
      expect(examplesIn(documentOfExample(each))).toEqual([each]);
    }),
    { seed: 6 },
  );
});

test("head and tail follow their words through an edit of the text", async () => {
  await fc.assert(
    fc.property(anyExample, fc.stringMatching(/^[x ]{0,9}$/), (each, before) => {
      const old: StoredExample = { ...each, id: "", number: 1 };
      const { text, head, tail } = changedExample(old, { text: before + old.text });
      expect([text.slice(...head!), text.slice(...tail!)]).toEqual([old.text.slice(...old.head!), "Acme"]);
      expect(changedExample(old, { text: "Nobody." })).toMatchObject({ head: undefined, verdict: undefined });
    }),
    { seed: 6 },
  );
});
