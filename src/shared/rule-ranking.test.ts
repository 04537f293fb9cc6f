import { expect, test } from "vitest";
import { DEFAULT_LISTS as lists } from "./rule-default-lists.ts";
import { DEFAULT_RANKING, scoreOf, trainRanking } from "./rule-ranking.ts";

const weighed = (hypothesis: string, entailment = 0.8) => ({
  rule: { premise: "[X] runs [Y]", hypothesis, entailment, modelScore: 0.01, instances: [] },
});

test("without verdicts, entailed and unflagged rules come first", () => {
  expect(trainRanking([], lists)).toEqual(DEFAULT_RANKING);
  const score = (hypothesis: string, entailment?: number) => scoreOf(weighed(hypothesis, entailment), lists);
  expect(score("[X] leads [Y]")).toBeGreaterThan(score("[X] leads [Y]", 0.4));
  expect(score("[X] is the head of [Y]")).toBeGreaterThan(score("[X] is the king of [Y]"));
});

test("verdicts against reversed rules carry over to rules with other words", () => {
  const verdicts = ["pays", "needs", "follows", "hires"].flatMap((verb) => [
    { ...weighed(`[X] ${verb} [Y]`), approved: true },
    { ...weighed(`[Y] ${verb} [X]`), approved: false },
  ]);
  const lead = (ranking = DEFAULT_RANKING) =>
    scoreOf(weighed("[X] guides [Y]", 0.7), lists, ranking) - scoreOf(weighed("[Y] obeys [X]", 0.8), lists, ranking);
  expect(lead()).toBeLessThan(0);
  expect(lead(trainRanking(verdicts, lists))).toBeGreaterThan(0);
});
