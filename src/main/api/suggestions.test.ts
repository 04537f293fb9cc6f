import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { finish } from "../../shared/contract/job.ts";
import { withSuggestions } from "../../shared/edits/suggest.ts";
import { readProject } from "../project/reader.ts";
import { collect } from "./collect.ts";
import { at, founding, shown, TestCore, tripletIn } from "./test-core.ts";
import { trainingSentenceOf } from "./training-sentences.ts";

const NAMES = ["Ada", "Omar", "Lena", "Ravi", "Mina", "Theo"];

/** Waits until the sentences at these positions have the current extractor's suggestions. */
function suggested(core: TestCore, from: number, to: number) {
  return vi.waitUntil(async () => (await core.sentences()).slice(from, to).every(({ pending }) => !pending), 100_000);
}

test("suggestions are made ahead of the cursor, outside the undo history, and survive a restart", async () => {
  const core = await TestCore.with("Ada founded Acme. ".repeat(2000));
  await core.client.suggestions.follow({ sentence: (await core.sentence(1000)).key });
  await suggested(core, 998, 1025);
  await core.reopen();
  const ready = (await core.sentences()).filter(({ pending }) => !pending);
  expect(ready).toHaveLength(27);
  expect(ready[2]!.triplets).toMatchObject([
    { head: { spans: [[18_000, 18_003]] }, extractor: "starter", origin: "model" },
  ]);
  expect((await core.client.projects.current())!.undo).toBe("Import a document");
});

test("retraining renews the open suggestions, but no decision and nothing under the cursor", async () => {
  const core = await TestCore.with(
    NAMES.map((name) => `${name} founded Acme.`).join(" "),
    founding("data", { status: "suggested" }),
  );
  await expect(finish(core.client.training.retrain({}))).rejects.toMatchObject({ code: "nothing-to-train" });
  expect(await finish(core.client.suggestions.all({}))).toEqual({ sentences: 7 });
  const first = await core.sentences();
  const id = (position: number) => first[position]!.triplets[0]!.id;
  await core.apply(0, { kind: "review", accept: [id(0)], reject: [] });
  await core.apply(1, { kind: "accept", triplet: id(1) });
  await core.apply(2, { kind: "reject", triplet: id(2) });
  await core.apply(3, { kind: "review", accept: [], reject: [] });
  await core.apply(3, { kind: "unreview" });
  await core.client.suggestions.follow({ sentence: first[4]!.key });
  await suggested(core, 0, 7);
  const before = await core.sentences();

  const stages: string[] = [];
  const version = await finish(core.client.training.retrain({}), ({ stage }) => stages.push(stage));
  expect([version, stages.length > 1]).toMatchObject([{ id: "v1", outcome: "unmeasured" }, true]);
  await suggested(core, 5, 7);
  expect(await core.sentence(4)).toMatchObject({ pending: true, triplets: before[4]!.triplets });
  await core.client.suggestions.follow({ sentence: first[4]!.key });
  await suggested(core, 4, 5);
  await finish(core.client.suggestions.all({}));

  const after = await core.sentences();
  const lasting = (sentences: typeof after) => sentences.map(({ triplets }) => triplets.filter((t) => !t.provisional));
  expect(lasting(after)).toEqual(lasting(before));
  expect(shown(after[2]!)).not.toContain("suggested Lena|founded|Acme");
  expect(
    new Set(after.flatMap(({ triplets }) => triplets.filter((t) => t.provisional).map((t) => t.extractor))),
  ).toEqual(new Set(["v1"]));

  expect((await core.client.training.restore({ version: "starter" })).summary.extractors).toMatchObject({
    current: "starter",
    versions: [version],
  });
  await finish(core.client.documents.purge({ document: first[0]!.document }));
  expect(readdirSync(join(core.folder, "extractors"))).toEqual([]);
  await finish(core.client.suggestions.all({}));
  expect(await core.sentences()).toMatchObject([{ pending: false, suggestedBy: "starter" }]);
});

test("suggesting for all includes the sentence where the user left off", async () => {
  const core = await TestCore.with("Ada founded Acme.");
  await core.client.suggestions.follow({ sentence: (await core.sentence()).key });
  await core.reopen();
  await finish(core.client.suggestions.all({}));
  expect((await core.sentence()).pending).toBe(false);
});

test("the model offers alternatives to a triplet, and completes one", async () => {
  const text = "It rained. The young engineer Ada Byron founded Acme Labs in London in 1990.";
  const core = await TestCore.with({ text, triplets: [tripletIn(text, "Byron|founded|Acme", { id: "t" })] });
  const { key: sentence } = await core.sentence(1);
  const alternatives = await core.client.suggestions.explored({ sentence, triplet: "t" });
  expect(alternatives[0]!.head.text).toContain("Byron");
  expect(alternatives[0]!.head.spans).toEqual(at(text, alternatives[0]!.head.text));

  const completions = await core.client.suggestions.complete({
    sentence,
    head: at(text, "Ada Byron")[0],
    tail: at(text, "Acme Labs")[0],
  });
  for (const completion of completions) {
    expect(completion).toMatchObject({ head: { text: "Ada Byron" }, tail: { text: "Acme Labs" } });
  }
  expect(completions.slice(0, 2).map(({ relation }) => relation.text)).toContain("founded");
  await expect(core.client.suggestions.complete({ sentence, head: [0, 2] })).rejects.toThrow("within one sentence");
});

test("when the model process cannot start, the window is told and editing goes on", async () => {
  const core = new TestCore({
    startModelProcess() {
      throw new Error("no runtime for this processor");
    },
  });
  await core.client.projects.create({ folder: core.folder });
  await core.import("Ada founded Acme.");
  const events = await core.client.events();
  await events.next();
  await core.client.suggestions.follow({ sentence: (await core.sentence()).key });
  for await (const event of events) {
    if (event.kind !== "suggestions" || event.state === "working") continue;
    expect(event).toEqual({ kind: "suggestions", state: "failed", message: "no runtime for this processor" });
    break;
  }
  expect((await core.apply(0, { kind: "flag", flagged: true })).sentences[0]!.flagged).toBe(true);
});

test("an extractor that proposes a rejected triplet again is ignored", async () => {
  const sentence = await (await TestCore.with(founding("d", { status: "rejected" }))).sentence();
  const again = {
    head: [0, 3],
    relation: [4, 11],
    tail: [12, 16],
    confidence: 1,
    chosen: true,
    edge: { visits: 1, prior: 1, value: 1 },
  } as const;
  const renewed = withSuggestions(sentence, [again, { ...again, relation: null }], {
    version: "v1",
    stamp: "v1",
    labels: [],
    newId: () => "new",
  });
  expect(shown(renewed)).toEqual(["rejected Ada|founded|Acme", "suggested Ada|is|Acme"]);
});

test("training gets the latest decisions first", async () => {
  const core = await TestCore.with(founding("imported"), "Bob left. Eve left. It rained.");
  await core.apply(2, { kind: "review", accept: [], reject: [] });
  await setTimeout(2);
  await core.apply(1, { kind: "review", accept: [], reject: [] });
  await using project = await readProject(core.folder);
  const { decided, undecided } = await collect(project.snapshot, trainingSentenceOf);
  const texts = [...decided, ...undecided].map(({ text }) => text);
  expect(texts).toEqual(["Bob left.", "Eve left.", "Ada founded Acme.", "It rained."]);
});

test("only a reviewed sentence whose triplets the extractor can all express counts as complete", async () => {
  const text = "It rained. Ada founded Acme.";
  const resigned = tripletIn(text, "Ada|founded|");
  const core = await TestCore.with(
    { text, reviewed: true, triplets: [resigned, { ...resigned, label: "x", status: "rejected" }] },
    { text, reviewed: true, triplets: [resigned, tripletIn(text, "It|founded|Acme")] },
    { text, reviewed: true, triplets: [resigned, tripletIn(text, "Ada||Acme", { label: "x" })] },
    { text, triplets: [resigned] },
  );
  const training = (await core.sentences({ text: "Ada" })).map(trainingSentenceOf);
  expect(training.map(({ complete }) => complete)).toEqual([true, false, false, false]);
  for (const { accepted, rejected } of training) {
    expect([accepted, rejected]).toEqual([[{ head: [0, 3], relation: [4, 11], tail: null }], []]);
  }
});
