import { expect, test } from "vitest";
import { finish } from "../../shared/contract/job.ts";
import type { Filter } from "../../shared/filter.ts";
import { paceOf } from "./pace.ts";
import { at, founding, shown, TestCore, tripletIn } from "./test-core.ts";

const cafe = "Zoë’s  Café opened in Lima.";
const corpus = [
  { ...founding("one", { label: "founder", attributes: { negated: true } }), reviewed: true, metadata: { year: 1999 } },
  {
    id: "two",
    text: cafe,
    triplets: [tripletIn(cafe, "Café|opened in|Lima", { status: "suggested", origin: "model", confidence: 0.4 })],
  },
  { id: "three", text: "It rained.", sentences: [{ span: [0, 10] as const, flagged: true }], metadata: { year: 2001 } },
];

test("each filter finds its sentences", async () => {
  const core = await TestCore.with(...corpus);
  await core.client.terms.set({ text: "lima\nrain" });
  const cases: [Filter, string][] = [
    [{ text: "ZOE'S CAFE" }, "two"],
    [{ text: ".*" }, ""],
    [{ reviewed: false }, "two three"],
    [{ flagged: true }, "three"],
    [{ hasTerm: true }, "two"],
    [{ status: ["accepted", "rejected"] }, "one"],
    [{ origin: ["model"] }, "two"],
    [{ label: "founder" }, "one"],
    [{ label: null }, "two"],
    [{ relation: "Opened In" }, "two"],
    [{ confidence: [0, 0.4] }, "two"],
    [{ attribute: { name: "negated" } }, "one"],
    [{ attribute: { name: "constructor" } }, ""],
    [{ metadata: { key: "year" } }, "one three"],
    [{ metadata: { key: "year", value: "2001" } }, "three"],
    [{ document: (await core.sentence(1)).document }, "two"],
    [{ text: "Ada", status: ["suggested"] }, ""],
  ];
  for (const [filter, names] of cases) {
    expect([filter, (await core.sentences(filter)).map(({ header }) => header.name).join(" ")]).toEqual([
      filter,
      names,
    ]);
  }
  expect(await core.client.triplets.facets()).toMatchObject({
    relations: [
      { value: "founded", count: 1 },
      { value: "opened in", count: 1 },
    ],
    metadata: [{ key: "year", values: [{ value: "1999" }, { value: "2001" }] }],
  });
});

test("pages and the queue run across shards, and the queue resumes where it was left", async () => {
  const core = await TestCore.with(
    ...Array.from({ length: 2500 }, (_, n) => ({ ...founding(`d${n}`), reviewed: n % 1000 !== 5 })),
  );
  const page = await core.client.triplets.list({ offset: 900, limit: 200 });
  expect([page.total, page.items.map(({ sentence }) => sentence.position)]).toEqual([
    2500,
    Array.from({ length: 200 }, (_, n) => 900 + n),
  ]);
  expect(await core.client.documents.list({ name: "D249", offset: 1, limit: 1 })).toMatchObject({
    total: 11,
    items: [{ name: "d2490", sentences: 1, reviewed: 1 }],
  });

  await core.apply(1005, { kind: "review", accept: [], reject: [] });
  const queue = { filter: { reviewed: false }, before: 9, after: 9 };
  const sentence = (await core.sentence(1005)).key;
  expect(await core.client.sentences.around({ sentence, ...queue })).toMatchObject({
    before: [{ position: 5 }],
    current: { position: 1005 },
    after: [{ position: 2005 }],
  });
  await core.client.suggestions.follow({ sentence, filter: { reviewed: true } });
  await core.reopen();
  expect((await core.client.sentences.around({ before: 0, after: 0 })).current!.position).toBe(1005);
  expect((await core.client.sentences.around(queue)).current!.position).toBe(2005);
});

test.each([3, 2500])(
  "relabelling the %i triplets of a filter is one undo step, also after a restart",
  async (count) => {
    const core = await TestCore.with(...Array.from({ length: count }, (_, n) => founding(`d${n}`)), corpus[1]!);
    await core.apply(count - 1, { kind: "note", note: "kept" });
    const before = await core.exported();
    const edit = {
      kind: "filter",
      filter: { relation: "founded" },
      action: { kind: "relabel", label: "founder" },
    } as const;
    const preview = await finish(core.client.triplets.preview(edit));
    expect([preview.total, preview.items[0]!.triplet.label, await core.exported()]).toEqual([count, "founder", before]);

    expect((await finish(core.client.triplets.bulk(edit))).changed).toBe(count);
    expect((await core.sentence(count - 1)).triplets).toMatchObject([{ label: "founder", history: [{ bulk: true }] }]);
    const after = await core.exported();
    await core.reopen();
    expect((await core.client.edits.undo())!.summary.schema.labels).toEqual([]);
    expect(await core.exported()).toBe(before);
    await core.reopen();
    await core.client.edits.redo();
    expect(await core.exported()).toBe(after);
  },
);

test("a bulk edit of a selection touches nothing else", async () => {
  const core = await TestCore.with(founding("a", { id: "t" }), founding("b", { id: "t" }));
  const triplets = [{ sentence: (await core.sentence(1)).key, triplet: "t" }];
  await finish(core.client.triplets.bulk({ kind: "selection", triplets, action: { kind: "reject" } }));
  expect((await core.sentences()).flatMap(shown)).toEqual(["accepted Ada|founded|Acme", "rejected Ada|founded|Acme"]);
});

test("a correction is repeated wherever its words recur, and no other decision changes", async () => {
  const text = "Ada Byron founded Acme.";
  const wrong = tripletIn(text, "Byron|founded|Acme", { id: "t", status: "suggested", origin: "model" });
  const core = await TestCore.with(
    { text, triplets: [wrong] },
    { text, triplets: [wrong] },
    `In 1990 ${text}`,
    "Ada Byron never founded Acme.",
    "Ada Byron founded Acmeville.",
    { text, reviewed: true },
    { text, triplets: [tripletIn(text, "Ada Byron|founded|Acme", { status: "rejected" })] },
  );
  const { focus } = await core.apply(0, { kind: "revise", triplet: "t", head: at(text, "Ada Byron") });
  await finish(core.client.triplets.bulk({ kind: "repeat", sentence: focus!.sentence, triplet: "t" }));
  expect((await core.sentences()).slice(1).map(shown)).toEqual([
    ["rejected Byron|founded|Acme", "accepted Ada Byron|founded|Acme"],
    ["accepted Ada Byron|founded|Acme"],
    [],
    [],
    [],
    ["rejected Ada Byron|founded|Acme"],
  ]);
});

test("a label is counted, deleted and restored, or merged into another", async () => {
  const both = founding("both", { label: "a" });
  both.triplets!.push({ ...both.triplets![0]!, label: "b" });
  const core = await TestCore.with(
    founding("open", { label: "a" }),
    founding("bare", { label: "a", relation: null }),
    both,
  );
  const before = await core.exported();
  expect((await core.client.schema.usage()).labels).toEqual([
    { value: "a", count: 3 },
    { value: "b", count: 1 },
  ]);

  await finish(core.client.schema.remove({ list: "labels", name: "a" }));
  expect((await core.sentences()).map(({ triplets }) => triplets.map(({ label }) => label ?? "none"))).toEqual([
    ["none"],
    [],
    ["none", "b"],
  ]);
  await core.client.edits.undo();
  expect(await core.exported()).toBe(before);

  const { summary } = await finish(core.client.schema.rename({ list: "labels", name: "a", to: "b" }));
  expect(summary).toMatchObject({ schema: { labels: [{ name: "b" }] }, counts: { triplets: { accepted: 3 } } });
});

test("a renamed type or attribute changes everywhere", async () => {
  const core = await TestCore.with({
    ...founding("d", { attributes: { neg: true } }),
    mentions: [{ spans: [[0, 3]], type: "PER" }],
  });
  await core.client.schema.put({ list: "labels", value: { name: "founder", headTypes: ["PER"], hotkey: "f" } });
  await expect(core.client.schema.put({ list: "labels", value: { name: "x", hotkey: "f" } })).rejects.toThrow(
    '"founder"',
  );
  await core.client.terms.set({ text: "Acme,PER" });
  await core.client.schema.setGuidelines({ guidelines: "Be exact." });
  await finish(core.client.schema.rename({ list: "types", name: "PER", to: "Person" }));
  await finish(core.client.schema.rename({ list: "attributes", name: "neg", to: "negated" }));
  await core.reopen();
  expect((await core.client.projects.current())!.schema).toEqual({
    labels: [{ name: "founder", headTypes: ["Person"], hotkey: "f" }],
    types: [{ name: "Person" }],
    attributes: [{ name: "negated", kind: "flag", target: "triplet" }],
    guidelines: "Be exact.",
  });
  const { mentions, triplets, termMatches } = await core.sentence();
  expect([mentions[0]!.type, triplets[0]!.attributes, termMatches[0]!.type]).toEqual([
    "Person",
    { negated: true },
    "Person",
  ]);
});

test("the pace leaves out pauses and bulk edits", () => {
  const work = { triplets: 3, sentences: 1 };
  const step = (seconds: number, rest = {}) => ({ seq: 0, description: "", time: 1000 * seconds, work, ...rest });
  const steps = [step(0), step(30), step(3000), step(3010, { work: undefined }), step(3040)];
  expect(paceOf(steps)).toEqual({ tripletsPerMinute: 6, sentencesPerMinute: 2 });
  expect(paceOf(steps.slice(0, 3))).toBeUndefined();
});
