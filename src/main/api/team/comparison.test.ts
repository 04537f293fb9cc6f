import * as fc from "fast-check";
import { expect, test } from "vitest";
import { compare, largestMatching, scoresOf } from "./comparison.ts";

const SCHEMA = { labels: [{ name: "spouse", symmetric: true }], types: [], attributes: [], guidelines: "" };

function triplet(label: string | undefined, head = [0, 3], tail = [10, 14], relation = [4, 9]) {
  const [headPhrase, relationPhrase, tailPhrase] = [head, relation, tail].map((span) => ({ text: "", spans: [span] }));
  return { id: "", head: headPhrase, relation: relationPhrase, tail: tailPhrase, label, status: "accepted" };
}

function f1(ours: object[], theirs: object[]) {
  const { exactF1, overlappingF1 } = scoresOf([compare(ours, theirs, SCHEMA)]);
  return [exactF1, overlappingF1];
}

test("F1 needs the label and the direction, and on overlap matches each triplet once", () => {
  expect(f1([triplet("a")], [triplet("a", [0, 3], [10, 14], [5, 6])])).toEqual([1, 1]);
  expect(f1([triplet(undefined)], [triplet(undefined, [0, 3], [10, 14], [5, 6])])).toEqual([0, 1]);
  expect(f1([triplet("a")], [triplet("b")])).toEqual([0, 0]);
  expect(f1([triplet("a")], [triplet("a", [10, 14], [0, 3])])).toEqual([0, 0]);
  expect(f1([triplet("spouse")], [triplet("spouse", [10, 14], [0, 3])])).toEqual([1, 1]);
  expect(f1([triplet("a")], [triplet("a", [0, 1]), triplet("a", [1, 3])])).toEqual([0, 2 / 3]);
  expect(f1([], [])).toEqual([null, null]);
});

test("kappa takes away what chance would give", () => {
  const table = { aa: 20, ab: 5, ba: 10, bb: 10, cc: 5 };
  const comparisons = Object.entries(table).flatMap(([[ours, theirs], count]) =>
    Array.from({ length: count }, () => compare([triplet(ours)], [triplet(theirs)], SCHEMA)),
  );
  // They agree on 35 of 50. Of the 100 ratings 55 are a, 35 b and 10 c, so chance is 0.435.
  expect(scoresOf(comparisons).kappa).toBeCloseTo((0.7 - 0.435) / (1 - 0.435), 12);
  expect(scoresOf(comparisons, "a").kappa).toBeCloseTo((0.7 - 0.505) / (1 - 0.505), 12);
  expect(scoresOf(comparisons, "c")).toMatchObject({ kappa: 1, exactF1: 1, triplets: 10, labelledPairs: 50 });
  expect(scoresOf(comparisons.slice(0, 20)).kappa).toBeNull();
});

test("the matching is as large as brute force finds", async () => {
  const items = fc.array(fc.nat(63), { maxLength: 6 });
  const fits = (a: number, b: number) => (a & b) === 0;
  const best = ([first, ...rest]: number[], right: number[]): number =>
    first === undefined
      ? 0
      : Math.max(
          best(rest, right),
          ...right.map((b, i) => (fits(first, b) ? 1 + best(rest, right.toSpliced(i, 1)) : 0)),
        );
  const property = fc.property(items, items, (left, right) => {
    expect(largestMatching(left, right, fits)).toBe(best(left, right));
  });
  await fc.assert(property, { seed: 1 });
});
