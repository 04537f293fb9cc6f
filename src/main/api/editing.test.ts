import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { Action } from "../../shared/edits/action.ts";
import { rankLabels } from "../../shared/schema.ts";
import { splitWords } from "../../shared/words.ts";
import { at, founding, shown, TestCore, tripletIn } from "./test-core.ts";

const B = "Ada founded Acme.";
const suggested = { id: "t", status: "suggested", origin: "model", confidence: 0.8 } as const;

function adding(text: string, head: string, relation: string, tail: string) {
  return { kind: "add", head: at(text, head), relation: at(text, relation), tail: at(text, tail) } as const;
}

test("a triplet is created, labelled, swapped and deleted, and each step is signed", async () => {
  const core = await TestCore.with(B);
  await core.client.settings.set({ annotator: "kim" });
  const triplet = (await core.apply(0, adding(B, "Ada", "founded", "Acme"))).focus!.triplet!;
  await core.apply(0, { kind: "relabel", triplet, label: "founder of" });
  const { sentences, summary } = await core.apply(0, { kind: "swap", triplet });
  expect(shown(sentences[0]!)).toEqual(["accepted Acme|founded|Ada founder of"]);
  expect(sentences[0]!.triplets[0]!.history).toMatchObject(
    ["add", "relabel", "swap"].map((action) => ({ action, annotator: "kim" })),
  );
  expect(summary).toMatchObject({ undo: "Swap head and tail", schema: { labels: [{ name: "founder of" }] } });
  expect((await core.apply(0, { kind: "remove", triplet })).summary.counts.triplets.accepted).toBe(0);
});

test("extending a head keeps the triplet's id, history and entity type", async () => {
  const text = "Ada Byron founded Acme.";
  const core = await TestCore.with(text);
  const triplet = (await core.apply(0, adding(text, "Ada", "founded", "Acme"))).focus!.triplet!;
  await core.apply(0, { kind: "put-mention", spans: [[0, 3]], type: "PER" });
  await core.apply(0, { kind: "revise", triplet, head: [[0, 9]] });
  expect(await core.sentence()).toMatchObject({
    triplets: [{ id: triplet, head: { text: "Ada Byron" }, history: [{ action: "add" }, { action: "revise" }] }],
    mentions: [{ text: "Ada Byron", type: "PER" }],
  });
});

test("fixing a suggestion's span rejects the original, once, and going back restores it", async () => {
  const text = "Lady Ada Byron founded Acme.";
  const core = await TestCore.with({ text, triplets: [tripletIn(text, "Byron|founded|Acme", suggested)] });
  await core.apply(0, { kind: "revise", triplet: "t", head: at(text, "Ada Byron") });
  await core.apply(0, { kind: "revise", triplet: "t", head: at(text, "Lady Ada Byron") });
  const fixed = await core.sentence();
  expect(shown(fixed)).toEqual(["accepted Lady Ada Byron|founded|Acme", "rejected Byron|founded|Acme"]);
  expect(fixed.triplets[0]).toMatchObject({ origin: "person", history: [{ suggestion: fixed.triplets[1]!.id }, {}] });

  await core.apply(0, { kind: "revise", triplet: "t", head: at(text, "Byron") });
  expect((await core.sentence()).triplets).toMatchObject([{ status: "accepted", origin: "model", confidence: 0.8 }]);
  await core.apply(0, { kind: "remove", triplet: "t" });
  expect(shown(await core.sentence())).toEqual(["rejected Byron|founded|Acme"]);
});

test("mentions nest, skip words and keep their white space", async () => {
  const text = "Bank of Peru, North and South Korea, Acme  Labs and Acme\n  Labs";
  const core = await TestCore.with(text);
  await core.apply(0, { kind: "add", head: [[0, 12]], relation: null, tail: [[8, 12]], label: "in" });
  await core.apply(0, { kind: "put-mention", spans: [...at(text, "Korea"), ...at(text, "North")] });
  await core.apply(0, { kind: "put-mention", spans: at(text, "Acme  Labs") });
  await core.apply(0, { kind: "put-mention", spans: at(text, "Acme\n  Labs") });
  const sentence = await core.sentence();
  expect(shown(sentence)).toEqual(["accepted Bank of Peru||Peru in"]);
  expect(sentence.mentions.map((mention) => mention.text)).toEqual(["North Korea", "Acme  Labs", "Acme\n  Labs"]);
});

test("moving a mention takes its triplets along, also one in a later sentence", async () => {
  const text = "Ada Byron left. Then came Acme.";
  const core = await TestCore.with({
    text,
    triplets: [tripletIn(text, "Ada|came|Acme")],
    mentions: [{ spans: [[0, 3]], type: "PER" }],
  });
  await core.apply(0, { kind: "move-mention", spans: [[0, 3]], to: [[0, 9]] });
  const later = await core.sentence(1);
  expect(shown(later)).toEqual(["accepted Ada Byron|came|Acme"]);
  expect(later.context[0]!.mentions).toMatchObject([{ text: "Ada Byron", type: "PER" }]);
});

test("a triplet across sentences and shards shows both ends, and survives a join over the shards' border", async () => {
  const text = `Ada arrived.\n${"It rained.\n".repeat(1200)}Acme was hers.`;
  const core = await TestCore.with(text);
  const { focus } = await core.apply(0, {
    kind: "add",
    head: at(text, "Ada"),
    relation: null,
    tail: at(text, "Acme"),
    label: "owns",
  });
  const all = await core.sentences({ document: (await core.sentence()).document });
  expect(focus!.sentence).toBe(all.at(-1)!.key);
  expect(all.at(-1)).toMatchObject({
    context: [{ key: all[0]!.key, text: "Ada arrived." }],
    triplets: [{ head: { text: "Ada" } }],
  });

  const border = all.findIndex(({ key }) => key.startsWith("2:"));
  const before = await core.exported();
  await core.apply(border - 1, { kind: "join" });
  const { current } = await core.client.sentences.around({ sentence: all[border]!.key, before: 0, after: 0 });
  expect(current).toMatchObject({ text: "It rained.\nIt rained.", position: border - 1 });
  await core.apply(border - 1, { kind: "split", at: all[border]!.start });
  await core.reopen();
  expect(await core.exported()).toBe(before);
});

test("a split and a join lose nothing", async () => {
  const core = await TestCore.with({ ...founding("d"), reviewed: true, sentences: [{ span: [0, 17], note: "odd" }] });
  const before = await core.exported();
  expect((await core.apply(0, { kind: "split", at: 12 })).refetch).toBe(true);
  expect(await core.sentences()).toMatchObject([
    { text: "Ada founded", note: "odd", reviewed: {}, triplets: [] },
    { text: "Acme.", reviewed: {}, triplets: [{ head: { text: "Ada" } }] },
  ]);
  await core.apply(0, { kind: "join" });
  expect(await core.exported()).toBe(before);
});

test("a reviewed sentence without triplets stays distinct from an unreviewed one", async () => {
  const core = await TestCore.with("It rained. It snowed.");
  const { key } = await core.sentence();
  await core.client.edits.apply({ sentence: key, action: { kind: "review", accept: [], reject: [] }, blind: true });
  await core.reopen();
  expect(await core.sentences({ reviewed: true })).toMatchObject([{ text: "It rained.", reviewed: { blind: true } }]);
  expect(JSON.parse(await core.exported()).reviewed).toEqual([[0, 10]]);
});

test("a symmetric label makes one triplet of both directions, and two labels make two", async () => {
  const core = await TestCore.with(B);
  await core.client.schema.put({ list: "labels", value: { name: "partner", symmetric: true } });
  const [head, tail] = [at(B, "Ada"), at(B, "Acme")];
  await core.apply(0, { kind: "add", head, relation: null, tail, label: "partner" });
  await core.apply(0, { kind: "add", head: tail, relation: null, tail: head, label: "partner" });
  await core.apply(0, { kind: "add", head, relation: null, tail, label: "owner" });
  expect(shown(await core.sentence())).toEqual(["accepted Ada||Acme partner", "accepted Ada||Acme owner"]);
});

test("labels that fit the types come first, then those that fit after a swap", () => {
  const labels = [
    { name: "born in", tailTypes: ["LOC"] },
    { name: "founded", headTypes: ["PER"], tailTypes: ["ORG"] },
    { name: "employs", headTypes: ["ORG"] },
  ];
  expect(rankLabels(labels, "ORG", "PER").map(({ label, fit }) => `${label.name}: ${fit}`)).toEqual([
    "employs: fits",
    "founded: swapped",
    "born in: unfit",
  ]);
});

test("attributes take only the values of their kind", async () => {
  const core = await TestCore.with(founding("d", suggested));
  await core.client.schema.put({ list: "attributes", value: { name: "since", kind: "date", target: "triplet" } });
  const set = (value: string | null) => core.apply(0, { kind: "set-attribute", triplet: "t", name: "since", value });
  await expect(set("2021-02-30")).rejects.toMatchObject({ code: "bad-input" });
  await set("2021-02");
  expect((await core.sentence()).triplets).toMatchObject([{ status: "accepted", attributes: { since: "2021-02" } }]);
  await set(null);
  expect((await core.sentence()).triplets[0]!.attributes).toBeUndefined();
});

test.each<[Action, string]>([
  [{ kind: "put-mention", spans: [[0, 99]] }, "outside the document"],
  [{ kind: "put-mention", spans: [[0, 1]] }, "cuts a character in two"],
  [{ kind: "put-mention", spans: [[2, 1]] }, "action.spans[0]: a span must end after it starts"],
  [{ kind: "add", head: [[3, 6]], relation: null, tail: [] }, "needs a relation phrase or a label"],
  [{ kind: "accept", triplet: "gone" }, "no longer in this sentence"],
  [{ kind: "split", at: 0 }, "only between two of its characters"],
  [{ kind: "join" }, "last sentence"],
])("%j is refused and changes nothing", async (action, message) => {
  const core = await TestCore.with("😀 Ada left.", "Another document.");
  await expect(core.apply(0, action)).rejects.toThrow(message);
  expect((await core.client.projects.current())!.undo).toBe("Import 2 documents");
});

test("calls that are sent without waiting take effect in order", async () => {
  const core = await TestCore.with(B);
  const { key: sentence } = await core.sentence();
  const note = (text: string) => core.client.edits.apply({ sentence, action: { kind: "note", note: text } });
  await Promise.all([note("one"), note("two"), core.client.edits.undo()]);
  expect((await core.sentence()).note).toBe("one");
});

test("any series of edits is undone and redone exactly, across restarts, and exports without loss", async () => {
  const text = "Ada Byron founded Acme. She left 😀 it. Bob met Ada there.";
  const words = splitWords(text);
  const span = fc
    .tuple(fc.nat(words.length - 2), fc.nat(1))
    .map(([first, more]) => [[words[first]![0], words[first + more]![1]] as const]);
  const label = fc.constantFrom("a", "b");
  const triplet = fc.constant("");
  const action: fc.Arbitrary<Action> = fc.oneof(
    { weight: 3, arbitrary: fc.record({ kind: fc.constant("add"), head: span, relation: span, tail: span }) },
    fc.record({ kind: fc.constantFrom("accept", "reject", "swap", "remove"), triplet }),
    fc.record({ kind: fc.constant("revise"), triplet, head: span }),
    fc.record({ kind: fc.constant("relabel"), triplet, label }),
    fc.record({ kind: fc.constant("put-mention"), spans: span, type: label }),
    fc.record({ kind: fc.constant("split"), at: fc.constantFrom(...words.map(([start]) => start)) }),
    fc.constantFrom<Action[]>(
      { kind: "join" },
      { kind: "review", accept: [], reject: [] },
      { kind: "note", note: "n" },
    ),
  );
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(), action), { minLength: 25, maxLength: 25 }), async (steps) => {
      const core = await TestCore.with({ text, triplets: [tripletIn(text, "Ada|founded|Acme", suggested)] });
      const states = [await core.exported()];
      for (const [choice, step] of steps) {
        const all = await core.sentences();
        const { key, triplets } = all[choice % all.length]!;
        const aimed = "triplet" in step ? { ...step, triplet: triplets[choice % triplets.length]?.id ?? "" } : step;
        const update = await core.client.edits
          .apply({ sentence: key, action: aimed })
          .catch((error: { code: string }) => {
            if (error.code !== "bad-input" && error.code !== "not-found") throw error;
          });
        if (update?.focus) states.push(await core.exported());
      }
      expect(states.length).toBeGreaterThan(5);
      expect(JSON.parse(states.at(-1)!).text).toBe(text);
      expect(await (await TestCore.with(JSON.parse(states.at(-1)!))).exported()).toBe(states.at(-1));
      await core.reopen();
      for (const state of states.toReversed().slice(1)) {
        await core.client.edits.undo();
        expect(await core.exported()).toBe(state);
      }
      await core.reopen();
      while (await core.client.edits.redo());
      expect(await core.exported()).toBe(states.at(-1));
    }),
    { seed: 1, numRuns: 12 },
  );
});
