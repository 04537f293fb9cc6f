import * as fc from "fast-check";
import { expect, test } from "vitest";
import { assignedScores, type Fact, gestalt, tallyFacts } from "./score.ts";

// The ratios are those of Python's difflib.
test.each([
  ["abcd", "bcde", 0.75],
  ["tide", "diet", 0.25],
  ["diet", "tide", 0.5],
  ["以X为主", "以农业为主", 2 / 3],
  ["甲", "乙", 0],
])("the gestalt ratio of %s and %s", (a, b, ratio) => {
  expect(gestalt(a, b)).toBeCloseTo(ratio);
});

function bestSum([row, ...rest]: number[][], taken: number[] = []): number {
  if (!row) return 0;
  const sums = row.map((score, column) => (taken.includes(column) ? 0 : score + bestSum(rest, [...taken, column])));
  return Math.max(bestSum(rest, taken), ...sums);
}

test("the assignment has the sum that trying every pairing finds", async () => {
  const matrices = fc.nat(5).chain((length) => {
    const score = fc.nat(10).map((tenths) => tenths / 10);
    return fc.array(fc.array(score, { minLength: length, maxLength: length }), { maxLength: 5 });
  });
  await fc.assert(
    fc.property(matrices, (scores) => {
      expect(assignedScores(scores).reduce((a, b) => a + b, 0)).toBeCloseTo(bestSum(scores));
    }),
  );
});

test("a fact is correct above 0.85, and only once", () => {
  const gold: Fact[] = [["位于", "青松公司", "杭州市西湖区"]];
  const near: Fact = ["位于", "青松公司", "西湖区"];
  expect(tallyFacts(gold, [near, near])).toEqual({ matched: 1, predicted: 2, gold: 1 });
  expect(tallyFacts(gold, [["位于", "青松公司", "杭州"]]).matched).toBe(0);
  expect(tallyFacts([], [near])).toEqual({ matched: 0, predicted: 1, gold: 0 });
});
