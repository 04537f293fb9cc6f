import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { Example } from "../../shared/example.ts";
import { isGarbled, locate, unlikeEachOther, Variety } from "./form-checks.ts";
import { promptOf } from "./prompt.ts";
import { writeExamples } from "./rounds.ts";

const shown = (head, middle, tail) => {
  const text = `${head} ${middle} ${tail}.`;
  return { text, label: "employer", ...locate({ text, head, tail }) };
};

test("mentions are whole words, apart, and the closest pair", () => {
  expect(locate({ text: "Adam founded Acme.", head: "Ada", tail: "Acme" })).toBeUndefined();
  expect(locate({ text: "Bank of Peru opened.", head: "Bank of Peru", tail: "Peru" })).toBeUndefined();
  expect(locate({ text: "Ada met Ada.", head: "Ada", tail: "Ada" })).toBeUndefined();
  expect(locate({ text: "Ada slept, then Ada joined Acme.", head: "Ada", tail: "acme" })).toEqual({
    head: [16, 19],
    tail: [27, 31],
  });
});

test("a located span holds its entity", () => {
  const words = fc.array(fc.constantFrom("Ada", "of", "Peru", "👩‍🔬", "Zoë", ",", "銀行"), { maxLength: 8 });
  const entity = fc.constantFrom("Ada", "Zoë of Peru", "銀行", "Peru");
  const property = fc.property(words, entity, words, entity, (before, head, between, tail) => {
    fc.pre(head !== tail);
    const text = [...before, head, ...between, tail].join(" ");
    const spans = locate({ text, head, tail });
    expect([text.slice(...spans.head), text.slice(...spans.tail)]).toEqual([head, tail]);
  });
  return fc.assert(property, { seed: 1 });
});

test.each([
  ["Ada founded Acme in Leeds.", false],
  ["Ada founded Acme in", true],
  ["Ada founded [ Acme ] there.", true],
  ["Ada ran the firm in Leeds and ran the firm in Leeds.", true],
])("%s is garbled: %s", (text, expected) => expect(isGarbled(text)).toBe(expected));

test("copies, and entities and wordings that dominate, are named", () => {
  const variety = new Variety();
  variety.avoid("In the spring of that year Noor joined the board of Bolt.");
  expect(variety.faultsOf(shown("In the spring of that year Noor", "joined the staff of", "Bolt"))).toEqual([
    "duplicate",
  ]);
  for (const [middle, tail] of [
    ["runs", "Acme"],
    ["joined", "Zenko"],
    ["left", "Ostra"],
  ])
    variety.add(shown("Ada", middle, tail));
  for (const [head, tail] of [
    ["Kofi", "Norvex"],
    ["Nils", "Lumora"],
    ["Mara", "Verano"],
  ])
    variety.add(shown(head, "works for", tail));
  expect(variety.faultsOf(shown("Ada", "was hired by", "Sable"))).toEqual(["entity"]);
  expect(variety.faultsOf(shown("Priya", "works for", "Sable"))).toEqual(["pattern"]);
  expect(variety.faultsOf(shown("Priya", "was hired by", "Sable"))).toEqual([]);
});

test("an entity is worn before it fails", () => {
  const variety = new Variety();
  variety.add(shown("Ada", "runs", "Acme"));
  expect(variety.worn()).toEqual([]);
  variety.add(shown("Kofi", "joined", "Acme"));
  expect(new Set(variety.worn())).toEqual(new Set(["Acme"]));
  expect(variety.faultsOf(shown("Priya", "was hired by", "Acme"))).toEqual([]);
});

test("the model's own examples are imitated only if they differ in head, tail and wording", () => {
  const [first, last] = [shown("Ada", "runs", "Acme"), shown("Nils", "left", "Ostra")];
  const alike = [shown("ada", "left", "Bolt"), shown("Kofi", "joined", "Acme"), shown("Mara", "runs", "Zenko")];
  expect(unlikeEachOther([first, ...alike, last])).toEqual([first, last]);
});

test("the heading tells the label's entity types", () => {
  const label = { name: "employer", headTypes: ["person"], tailTypes: ["company", "school"] };
  expect(promptOf({ label, isTuned: true, corpus: [], shots: [] })).toContain(
    "(X is a person, Y is a company or school)",
  );
});

test("later rounds are shown the best examples so far", async () => {
  const scores = [];
  const run = async ({ best }) => {
    scores.push(best.map(({ score }) => score));
    return [0.4, 0.9, 0.6].map((score) => ({ ...shown("Ada", "runs", "Acme"), kind: "stated", score, faults: [] }));
  };
  const commission = { labelSet: { labels: [], types: [] }, label: "employer" };
  await Array.fromAsync(writeExamples(commission, { count: 6, negatives: 0, seed: 1 }, run));
  expect(scores).toEqual([[], [0.9, 0.6]]);
});

test("no text of a user's changes the structure of a prompt", () => {
  const hostile = fc.string({ unit: fc.constantFrom("\n", "\r", "\u2028", "[", "]", "Fact:", " a", "Text: ", "[X]") });
  const property = fc.property(hostile, hostile, hostile, (name, description, text) => {
    const shot = {
      text: `Ada ${text} Acme`,
      label: name,
      head: [0, 4 + text.length],
      tail: [5 + text.length, 9 + text.length],
    };
    const prompt = promptOf({ label: { name, description }, isTuned: true, corpus: [text], shots: [shot] });
    expect(prompt.split(/[\n\r\u2028]/).map((line) => line.split(":")[0])).toEqual([
      "Text",
      "Relation",
      "Fact",
      "Text",
      "",
    ]);
    expect(prompt.match(/[[\]]/g)).toEqual(["[", "]", "[", "]"]);
  });
  return fc.assert(property, { seed: 1 });
});

test("rounds stop at the count, or give up when nothing passes", async () => {
  const property = fc.property(fc.nat(30), fc.nat(5), fc.nat(4), async (count, negatives, passEvery) => {
    let written = 0;
    const run = async (request) =>
      Array.from({ length: request.stated + request.negatives }, (): Example => ({
        ...shown("Ada", "runs", "Acme"),
        kind: request.stated > 0 ? "stated" : "denied",
        score: 0.5,
        faults: ++written % passEvery === 0 ? [] : ["unsupported"],
      }));
    const commission = { labelSet: { labels: [], types: [] }, label: "employer" };
    const all = (await Array.fromAsync(writeExamples(commission, { count, negatives, seed: 1 }, run))).flat();
    const passed = (kind) => all.filter((example) => example.kind === kind && example.faults.length === 0).length;
    expect([passed("stated"), passed("denied")]).toEqual(passEvery === 0 ? [0, 0] : [count, negatives]);
  });
  await fc.assert(property, { seed: 1 });
});
