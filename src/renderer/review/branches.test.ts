import { expect, test } from "vitest";
import { branchesOf } from "./branches.ts";

const TEXT = "Ada Byron founded Acme and left Bolt in May";

function candidate(words: string, visits: number, chosen = false) {
  const [head, relation, tail] = words.split("|").map((text) => {
    const start = TEXT.indexOf(text);
    return { text, spans: [[start, start + text.length] as const] };
  });
  return { head, relation, tail, chosen, confidence: 0.5, edge: { visits, prior: 0, value: 0 } };
}

test("an alternative goes under the chosen triplet whose words it shares, the most visited first", () => {
  const [founded, left] = [candidate("Ada Byron|founded|Acme", 9, true), candidate("Ada Byron|left|Bolt", 9, true)];
  const [short, long] = [candidate("Ada|left|Bolt", 0), candidate("Ada Byron|left|Bolt in May", 2)];
  const unlike = candidate("Acme|in|May", 1);
  expect(branchesOf([founded, left, short, unlike, long])).toEqual([
    { chosen: founded, rivals: [] },
    { chosen: left, rivals: [long, short] },
    { rivals: [unlike] },
  ]);
});
