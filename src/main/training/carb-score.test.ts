import { expect, test } from "vitest";
import { formatCarb, parseCarb } from "../formats/carb.ts";
import { scoreCarb, scorePair } from "./carb-score.ts";

const fact = (relation, ...rest) => ({ relation, arguments: rest });

test.each([
  ["equal tuples", fact("met", "Yuki", "Hugo"), fact("met", "Yuki", "Hugo"), [1, 1]],
  ["no shared relation word", fact("met", "Yuki", "Hugo"), fact("saw", "Yuki", "Hugo"), [0, 0]],
  ["an implied be", fact("was", "Yuki", "a judge"), fact("be", "Yuki", "judge"), [1, 3 / 4]],
  ["further arguments joined", fact("met", "Yuki", "Hugo", "in May"), fact("met", "Yuki", "Hugo in"), [1, 4 / 5]],
  ["a missing argument", fact("met", "Yuki", "Hugo"), fact("met", "Yuki"), [0, 0]],
  ["a surplus argument", fact("left", "Yuki"), fact("left", "Yuki", "at noon"), [1, 1]],
  ["repeated words counted once each", fact("met", "a b", "c"), fact("met", "a a", "c"), [3 / 4, 3 / 4]],
  ["speech in either order", fact("said", "Yuki", "it rains"), fact("said", "it rains", "Yuki"), [1, 1]],
])("a pair's score: %s", (_, gold, predicted, expected) => {
  expect(scorePair(gold, predicted)).toEqual(expected);
});

test("one long tuple recalls two gold ones, but only one of them one to one", () => {
  const gold = parseCarb(["S ( x ) .\tsaw\tA\tB\tC: ignored", "S ( x ) .\tsaw\tA\tC"], "gold", "gold.tsv");
  const lines = ["S -LRB- x -RRB-\t0.9\tsaw\tA\tB C", "S -LRB- x -RRB-\t0.2\tran\tA\tB", "Other\t1\tsaw\tA\tB"];
  const { best, oneToOne, all } = scoreCarb(gold, parseCarb(lines, "predictions", "out.tsv"));
  expect(best).toEqual({ precision: 0.75, recall: 1, f1: 6 / 7, auc: 0.875 });
  expect(oneToOne).toEqual({ precision: 0.75, recall: 0.5, f1: 0.6, auc: 0.4375 });
  expect(all).toMatchObject({ precision: 0.375, recall: 1 });
});

test("a bad line is named with its cause", () => {
  expect(() => parseCarb(["", "S\tmet\tA\tB"], "predictions", "out.tsv")).toThrow(
    /out\.tsv, line 2: .*confidence.*"met"/,
  );
  expect(() => parseCarb(["S,met,A,B"], "gold", "gold.csv")).toThrow(/gold\.csv, line 1: .*tab/);
});

test("a tab or line break in a sentence does not add columns or lines", () => {
  const extraction = { head: [0, 9], relation: null, tail: [11, 16], confidence: 0.5 };
  expect(formatCarb("Yuki\tMori,\njudge", [extraction])).toBe("Yuki Mori, judge\t0.5000\tbe\tYuki Mori\tjudge\n");
});
