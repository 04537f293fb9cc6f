import { expect, test } from "vitest";
import { mostInstructive } from "./teaching.ts";

function prospect(text: string, label: string, confidence: number) {
  const edge = { visits: 1, prior: 1, value: 1 };
  return { text, explored: [{ head: [0, 1], tail: [2, 3], label, confidence, chosen: true, edge }] as const };
}

function order(prospects: ReturnType<typeof prospect>[], texts: string[] = [], counts: [string, number][] = []) {
  return mostInstructive(prospects, { texts, counts: new Map(counts) }, prospects.length).map(({ text }) => text);
}

test("a toss-up comes before what the extractor is sure of, either way", () => {
  expect(order([prospect("yes", "a", 0.99), prospect("no", "a", 0.1), prospect("maybe", "a", 0.5)])).toEqual([
    "maybe",
    "no",
    "yes",
  ]);
});

test("a rare label comes before a common one", () => {
  expect(order([prospect("common", "a", 0.5), prospect("rare", "b", 0.7)], [], [["a", 30]])).toEqual([
    "rare",
    "common",
  ]);
});

test("a near copy of a picked or a reviewed sentence comes last", () => {
  const prospects = [
    prospect("Ada joined Acme in May", "a", 0.5),
    prospect("Ada joined Acme in June", "a", 0.55),
    prospect("Bolt hired Omar", "a", 0.8),
  ];
  expect(order(prospects)).toEqual(["Ada joined Acme in May", "Bolt hired Omar", "Ada joined Acme in June"]);
  expect(order(prospects, ["ada joined acme in july"])[0]).toBe("Bolt hired Omar");
});
