import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { finish } from "../../shared/contract/job.ts";
import type { SplitRequest } from "../../shared/contract/team.ts";
import { filesUnder } from "../project/test-folder.ts";
import { at, founding, shown, TestCore, tripletIn } from "./test-core.ts";

const TEXT = "Ada founded Acme, joined Bolt and left Crux.";
const [T1, T2, T3] = ["Ada|founded|Acme", "Ada|joined|Bolt", "Ada|left|Crux"];

async function split(core: TestCore, request: Partial<SplitRequest> = {}) {
  const folder = join(core.home, "packages");
  return finish(core.client.team.split({ folder, annotators: ["Ana", "Ben"], overlap: 1, blind: true, ...request }));
}

function merge(core: TestCore, ...folders: string[]) {
  return finish(core.client.team.merge({ folders }));
}

/** Opens a package as its annotator does, on another machine. */
async function opened(folder: string) {
  const core = new TestCore();
  await core.client.projects.open({ folder });
  return core;
}

/** Gives the first sentence triplets written as "head|relation|tail|label", and reviews it. */
async function annotate(folder: string, ...triplets: string[]) {
  const core = await opened(folder);
  for (const triplet of triplets) {
    const [head, relation, tail, label] = triplet.split("|");
    await core.apply(0, {
      kind: "add",
      head: at(TEXT, head),
      relation: at(TEXT, relation),
      tail: at(TEXT, tail),
      label,
    });
  }
  await core.apply(0, { kind: "review", accept: [], reject: [] });
  await core.client.projects.close();
}

test("of {t1, t2} and {t1, t3}, pairwise F1 is 0.5, and t2 and t3 are queued", async () => {
  const core = await TestCore.with(TEXT);
  const [ana, ben] = (await split(core)).packages;
  await annotate(ana.folder, T1, T2);
  await annotate(ben.folder, T1, T3);
  expect(await merge(core, join(core.home, "packages"))).toMatchObject({ disputed: 1 });

  const [queued] = await core.sentences({ disputed: true });
  expect(shown(queued)).toEqual([`suggested ${T2}`, `suggested ${T3}`, `accepted ${T1}`]);
  expect(queued.triplets[2].history).toMatchObject([
    { annotator: "Ana", blind: true },
    { annotator: "Ben", blind: true },
  ]);
  const agreement = await core.client.team.agreement();
  expect(agreement.groups).toMatchObject([{ mode: "blind", sentences: 1, exactF1: 0.5, overlappingF1: 0.5 }]);

  await core.apply(0, { kind: "review", accept: [queued.triplets[0].id], reject: [queued.triplets[1].id] });
  await core.reopen();
  expect((await core.sentence()).submissions).toEqual(queued.submissions);
  expect(await core.client.team.agreement()).toEqual({ ...agreement, disputed: 0 });

  const again = await merge(core, ana.folder, ben.folder);
  expect(again).toMatchObject({ disputed: 0, packages: [{ merged: 0, unchanged: 1 }, { merged: 0 }] });
  expect(shown(await core.sentence())).toEqual([`accepted ${T2}`, `rejected ${T3}`, `accepted ${T1}`]);
});

test("a merge is one undo step, and a package that is handed in again never overrules an adjudication", async () => {
  const core = await TestCore.with(TEXT);
  const before = await core.exported();
  const [ana, ben] = (await split(core)).packages;
  await annotate(ana.folder, T1, T2);
  await annotate(ben.folder, T1);
  await merge(core, ana.folder, ben.folder);
  await core.client.edits.undo();
  expect(await core.exported()).toBe(before);

  await merge(core, ana.folder);
  expect(await core.sentence()).toMatchObject({ reviewed: { annotator: "Ana" } });
  await merge(core, ben.folder);
  await core.apply(0, { kind: "review", accept: [], reject: [(await core.sentence()).triplets[0].id] });
  await annotate(ben.folder, T2, T3);
  expect(await merge(core, ben.folder)).toMatchObject({ disputed: 1 });
  expect(shown(await core.sentence()).sort()).toEqual([`accepted ${T1}`, `rejected ${T2}`, `suggested ${T3}`]);
});

test("a blind package holds no byte of an annotation, and an assisted one offers them undecided", async () => {
  const secret = { ...founding("a", { label: "founder", confidence: 0.4321 }), reviewed: true };
  const core = await TestCore.with(secret);
  await expect(split(core)).rejects.toThrow("Every document is reviewed");
  const [blind] = (await split(core, { all: true })).packages;
  expect(Object.values(filesUnder(blind.folder)).join()).not.toContain("0.4321");
  const blindCore = await opened(blind.folder);
  expect(await blindCore.sentence()).toMatchObject({ triplets: [], pending: false });
  expect(await blindCore.client.edits.undo()).toBeNull();

  const [ana] = (await split(core, { all: true, blind: false, folder: join(core.home, "assisted") })).packages;
  const assisted = await opened(ana.folder);
  const { triplets, reviewed } = await assisted.sentence();
  expect([shown({ triplets }), reviewed]).toEqual([["suggested Ada|founded|Acme founder"], undefined]);

  // The project's own review counts as one of the team's.
  await assisted.apply(0, { kind: "review", accept: [], reject: [triplets[0].id] });
  await blindCore.apply(0, { kind: "review", accept: [], reject: [] });
  await merge(core, ana.folder);
  expect(shown(await core.sentence())).toEqual(["suggested Ada|founded|Acme founder"]);
  expect((await core.client.team.agreement()).groups).toMatchObject([
    { mode: "assisted", exactF1: 0, pairs: [{ annotators: ["Ana", "imported"] }] },
  ]);
});

test("blind and assisted reviews are scored apart", async () => {
  const core = await TestCore.with({ text: TEXT, reviewed: true });
  const blind = (await split(core, { all: true })).packages;
  for (const [index, { folder }] of blind.entries()) await annotate(folder, [T1, T2][index]);
  await merge(core, ...blind.map(({ folder }) => folder));
  const { groups } = await core.client.team.agreement();
  expect(groups.map(({ mode, pairs }) => [mode, pairs.map(({ annotators }) => annotators.join())])).toEqual([
    ["blind", ["Ana,Ben"]],
    ["mixed", ["Ana,imported", "Ben,imported"]],
  ]);
});

test("reviews find their sentences after splits and joins, with notes, types and entities", async () => {
  const text = "Ada founded Acme. Bolt hired Ravi. Noor left.";
  const core = await TestCore.with(text);
  const [{ folder }] = (await split(core, { annotators: ["Ana"] })).packages;
  const ana = await opened(folder);
  await ana.apply(0, { kind: "join" });
  await ana.apply(0, { kind: "add", head: at(text, "Bolt"), relation: null, tail: at(text, "Ravi"), label: "employs" });
  await ana.apply(0, { kind: "put-mention", spans: at(text, "Ada"), type: "person" });
  await ana.client.entities.link({ mentions: [{ sentence: (await ana.sentence()).key, spans: at(text, "Ada") }] });
  await ana.apply(0, { kind: "review", accept: [], reject: [] });
  await ana.apply(1, { kind: "add", head: at(text, "Noor"), relation: at(text, "left"), tail: [] });
  await ana.apply(1, { kind: "note", note: "Left what?" });
  await ana.import({ ...founding("her own"), reviewed: true });

  const report = await merge(core, folder);
  expect(report).toMatchObject({
    newLabels: ["employs"],
    packages: [{ merged: 2, unfinished: 1, unknownDocuments: 1 }],
  });
  await merge(core, folder);
  const merged = await core.sentences();
  expect(merged.map(shown)).toEqual([[], ["accepted Bolt||Ravi employs"], []]);
  expect(merged).toMatchObject([
    { mentions: [{ type: "person" }], entities: [{ name: "Ada" }] },
    {},
    { note: "Ana: Left what?" },
  ]);

  await expect(core.apply(1, { kind: "join" })).rejects.toThrow("different annotators");
  await core.apply(0, { kind: "join" });
  await core.apply(0, { kind: "split", at: merged[1].start });
  expect((await core.sentences()).map(({ submissions }) => submissions?.map(shown))).toEqual([
    [[]],
    [["accepted Bolt||Ravi employs"]],
    undefined,
  ]);
});

test("a split or merge that cannot be made says why, and changes nothing", async () => {
  const core = await TestCore.with(TEXT);
  await expect(split(core, { overlap: 0 })).rejects.toThrow("only 1 for 2 annotators");
  await expect(split(core, { annotators: ["Ana", "ana"] })).rejects.toThrow('"ana" is too like');
  await expect(split(core, { folder: core.home })).rejects.toThrow("is not empty");
  await expect(split(core, { folder: join(core.folder, "shards", "x") })).rejects.toThrow("within the project");
  expect(existsSync(join(core.home, "packages"))).toBe(false);

  const [first] = (await split(core, { annotators: ["../Ana"] })).packages;
  expect(readdirSync(join(core.home, "packages"))).toEqual(["project - .._Ana"]);
  const [second] = (await split(core, { annotators: ["../Ana"], folder: join(core.home, "again") })).packages;
  await annotate(first.folder, T1);
  await annotate(second.folder, T2);
  await expect(merge(core, first.folder, second.folder)).rejects.toThrow('same sentence by "../Ana"');
  await expect(merge(core, first.folder, join(core.home, "lost"))).rejects.toThrow("cannot be read as a folder");
  await expect(merge(core, core.folder)).rejects.toThrow("holds no work package");
  expect((await core.sentence()).triplets).toEqual([]);
});

test("health counts labels and origins, and leads from conflicts and repeats to their sentences", async () => {
  const stating = (text: string, words: string, label?: string, rest = {}) => ({
    text,
    reviewed: true,
    triplets: [tripletIn(text, words, { label, ...rest })],
  });
  const core = await TestCore.with(
    stating("Ada founded Acme.", T1, "founder"),
    stating("ADA  founded Acme.", "ADA|founded|Acme", "employer", { origin: "model" }),
    stating("Acme was founded by Ada.", "Acme|founded|Ada", "founder"),
    stating("Omar married Lea.", "Omar|married|Lea", "spouse"),
    stating("Lea wed Omar.", "Lea|wed|Omar", "spouse"),
    stating("She joined Bolt.", "She|joined|Bolt", "employer"),
    stating("She owns Bolt.", "She|owns|Bolt", "founder"),
    stating("Omar met Lea.", "Omar|met|Lea", "rival", { status: "rejected" }),
    stating("Noor left Crux.", "Noor|left|Crux"),
    { id: "copy", text: "Noor left Crux." },
  );
  await core.client.schema.put({ list: "labels", value: { name: "spouse", symmetric: true } });
  const { triplets, labels, origins, conflicts, duplicates } = await core.client.health();
  expect([triplets, labels.map(Object.values), origins.map(Object.values)]).toEqual([
    8,
    [
      ["founder", 3],
      ["employer", 2],
      ["spouse", 2],
      [null, 1],
      ["rival", 0],
    ],
    [
      ["import", 7],
      ["model", 1],
    ],
  ]);

  const numbers = ({ items }) => items.map(({ number }) => number);
  expect(
    conflicts.items.map(({ readings }) => readings.map((one) => [...one.statements, numbers(one.sentences)])),
  ).toEqual([
    [
      ["Ada · founder · Acme", [1]],
      ["Ada · employer · Acme", [2]],
      ["Acme · founder · Ada", [3]],
    ],
  ]);
  expect(duplicates.items.map(({ text, differ, sentences }) => [text, differ, numbers(sentences)])).toEqual([
    ["Ada founded Acme.", true, [1, 2]],
    ["Noor left Crux.", false, [9, 10]],
  ]);
  expect(duplicates.items[1].sentences.items[1].key).toBe((await core.sentence(9)).key);
});
