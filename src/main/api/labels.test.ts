import { expect, test, vi } from "vitest";
import { finish } from "../../shared/contract/job.ts";
import { at, founding, shown, TestCore, tripletIn } from "./test-core.ts";
import { goldDocument, goldDocuments, LABEL_LIST } from "./test-labels.ts";
import { labelledSentenceOf, trainingSentenceOf } from "./training-sentences.ts";

const addLabels = (core: TestCore, list = LABEL_LIST) =>
  core.client.schema.addLabels({ file: new File([list], "list") });

function suggested(core: TestCore, position: number) {
  return vi.waitUntil(async () => core.sentence(position).then((view) => !view.pending && view), 100_000);
}

test("typing labels renews the suggestions ahead, not those at the cursor, and open ones stay a choice", async () => {
  const core = await TestCore.with("Ada founded Acme. Noor Haddad works for Calder Bank.");
  await expect(core.client.training.configure({ kind: "labelled" })).rejects.toThrow("no labels yet");
  await core.client.suggestions.follow({ sentence: (await core.sentence()).key });
  const [atCursor, ahead] = [await suggested(core, 0), await suggested(core, 1)];

  await addLabels(core);
  expect(shown(await suggested(core, 1))).toEqual(["suggested Noor Haddad||Calder Bank employer"]);
  expect((await core.sentence(0)).triplets).toEqual(atCursor.triplets);

  await core.client.schema.put({
    list: "labels",
    value: { name: "employer", template: "[X] works for [Y]", colour: "red" },
  });
  expect((await core.sentence(1)).pending).toBe(false);
  for (const name of ["person", "company"]) await core.client.schema.put({ list: "types", value: { name } });
  expect((await suggested(core, 1)).mentions.slice(0, 2)).toMatchObject([
    { text: "Noor Haddad", type: "person", status: "suggested" },
    { text: "Calder Bank", type: "company", status: "suggested" },
  ]);

  await core.client.training.configure({ kind: "open" });
  const again = await suggested(core, 1);
  expect([shown(again), again.mentions]).toEqual([shown(ahead), []]);
});

test("a chosen pair is classified in either direction, a head is completed, and a wrong label has alternatives", async () => {
  const text = "It rained. Noor Haddad works for Calder Bank.";
  const wrong = {
    ...tripletIn(text, "Noor Haddad||Calder Bank"),
    relation: undefined,
    id: "t",
    label: "place of birth",
  };
  const core = await TestCore.with({ text, triplets: [wrong] });
  await addLabels(core);
  const { key: sentence } = await core.sentence(1);
  const [[person], [firm]] = [at(text, "Noor Haddad"), at(text, "Calder Bank")];
  const right = { head: { spans: [person] }, label: "employer", tail: { spans: [firm] } };

  expect((await core.client.suggestions.complete({ sentence, head: firm, tail: person }))[0]).toMatchObject(right);
  expect((await core.client.suggestions.complete({ sentence, head: person }))[0]).toMatchObject(right);
  expect((await core.client.suggestions.complete({ sentence }))[0]).toMatchObject(right);
  expect((await core.client.suggestions.explored({ sentence, triplet: "t" }))[0]).toMatchObject(right);
});

test("frequent phrases are matched with labels, and mapping one is one undo step", async () => {
  const hiring = (firm: string, person: string) => {
    const text = `${firm} hired ${person}.`;
    return { text, triplets: [tripletIn(text, `${firm}|hired|${person}`)] };
  };
  const core = await TestCore.with(
    hiring("Calder Bank", "Noor Haddad"),
    hiring("Norvik Steel", "Ada Lund"),
    founding("f", { status: "suggested" }),
    ...[3, 6, 9].map((number) => goldDocument(number).text),
  );
  await addLabels(core);
  expect(await finish(core.client.schema.phrases())).toMatchObject([
    { phrase: "works for", count: 3, stored: 0, proposal: { label: "employer", swap: false } },
    { phrase: "hired", count: 2, stored: 2, proposal: { label: "employer", swap: true } },
    { phrase: "founded", count: 1, stored: 1 },
  ]);

  const map = (phrase: string, label: string, swap = false) =>
    finish(core.client.schema.mapPhrase({ phrase, label, swap }));
  expect(await map("Hired", "employer", true)).toMatchObject({ changed: 2 });
  expect(await map("hired", "employer", true)).toMatchObject({ changed: 0 });
  expect(shown(await core.sentence(0))).toEqual([
    "accepted Calder Bank|hired|Noor Haddad",
    "accepted Noor Haddad||Calder Bank employer",
  ]);
  const { summary } = await map("founded", "founder of");
  expect(summary.schema.labels.at(-1)).toEqual({ name: "founder of", template: "[X] founded [Y]" });
  expect(shown(await core.sentence(2))).toEqual(["suggested Ada|founded|Acme founder of"]);
  expect((await core.client.edits.undo())!.summary.schema.labels).toHaveLength(2);
  expect(shown(await core.sentence(2))).toEqual(["suggested Ada|founded|Acme"]);
});

test("the learning order offers every unreviewed sentence once", async () => {
  const core = await TestCore.with(...goldDocuments(0, 3), ...goldDocuments(3, 10).map(({ text }) => text));
  const first = await core.client.sentences.instructive({ count: 4, queued: [] });
  const rest = await core.client.sentences.instructive({ count: 4, queued: first });
  const unreviewed = await core.sentences({ reviewed: false });
  expect([...first, ...rest].sort()).toEqual(unreviewed.map(({ key }) => key).sort());
  expect(await core.client.sentences.instructive({ count: 9, queued: [], filter: { text: "sailed" } })).toHaveLength(2);
});

test("a sentence teaches only what its review says about that kind of triplet", async () => {
  const core = await TestCore.with(
    { ...founding("unlabelled"), reviewed: true },
    { ...founding("labelled", { id: "t", label: "owner" }), reviewed: true },
  );
  await core.apply(1, { kind: "relabel", triplet: "t", label: "founder" });
  const [unlabelled, relabelled] = await core.sentences();
  const ends = { head: [0, 3], tail: [12, 16] };
  expect(labelledSentenceOf(unlabelled!)).toMatchObject({ complete: false, accepted: [] });
  expect(labelledSentenceOf(relabelled!)).toMatchObject({
    complete: true,
    accepted: [{ ...ends, label: "founder" }],
    rejected: [{ ...ends, label: "owner" }],
    mentions: [{ span: ends.head }, { span: ends.tail }],
  });
  const empty = { ...unlabelled!, triplets: [] };
  expect(trainingSentenceOf({ ...empty, suggestedBy: "v1" }).complete).toBe(true);
  expect(trainingSentenceOf({ ...empty, suggestedBy: "v1+labels" }).complete).toBe(false);
  expect(labelledSentenceOf({ ...empty, reviewed: undefined }).complete).toBe(false);
});
