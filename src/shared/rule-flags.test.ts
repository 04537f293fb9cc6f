import { expect, test } from "vitest";
import { DEFAULT_LISTS } from "./rule-default-lists.ts";
import { type Fact, weighEvidence } from "./rule-evidence.ts";
import { flagsOf } from "./rule-flags.ts";
import type { AssessedRule, Support, SwapGroup } from "./rule.ts";

const RULE: AssessedRule = { premise: "[X] leads [Y]", hypothesis: "[X] founded [Y]", entailment: 0.6, instances: [] };
const flags = (rule: Partial<AssessedRule>, lists = DEFAULT_LISTS) =>
  flagsOf({ ...RULE, ...rule }, lists).map(({ flag }) => flag);

test.each([
  ["[X] is a nurse", "[X] is a woman", 0.1, ["adds-gender"]],
  ["[X] is married to [Y]", "[Y] is a former model", 0.1, ["adds-appearance"]],
  ["[X] runs [Y]", "[X] is an elderly Catholic Sri Lankan", 0.1, ["adds-nationality", "adds-religion", "adds-age"]],
  ["[X] is Mexican", "[X] is a cook", 0.1, ["generalises"]],
  ["[X] is the wife of [Y]", "[Y] is the husband of [X]", 0.9, ["adds-gender"]],
  ["[X] is the mother of [Y]", "[X] is a woman", 0.9, []],
  ["[X]'s wife is [Y]", "[Y] is a woman", 0.9, []],
  ["[X] is a French cook", "[X] is from France", 0.9, []],
  ["[X] manages [Y]", "[X] is the manager of [Y]", 0.9, []],
])("%s ⇒ %s", (premise, hypothesis, entailment, expected) => {
  expect(flags({ premise, hypothesis, entailment })).toEqual(expected);
});

test("an edited list takes effect at once", () => {
  const rule = { hypothesis: "[X] is a greybeard" };
  expect([flags(rule), flags(rule, { ...DEFAULT_LISTS, age: ["Greybeard"] })]).toEqual([[], ["adds-age"]]);
});

test("support on one instance or one kind of entity is flagged, unless the rule follows anyway", () => {
  const supports = (...shares: number[]): Support[] =>
    shares.map((share, at) => ({
      entities: { X: `${at}` },
      kinds: { X: at < 2 ? "person" : "company" },
      source: "model",
      weight: 1 / shares.length,
      probability: share,
      share,
    }));
  expect(flags({ instances: supports(0.3, 0.2, 0.2, 0.2, 0.1) })).toEqual([]);
  expect(flags({ instances: supports(0.8, 0.05, 0.05, 0.05, 0.05) })).toEqual(["narrow"]);
  expect(flags({ instances: supports(0.5, 0.47, 0.01, 0.01, 0.01) })).toEqual(["one-kind"]);
  expect(flags({ instances: supports(0.8, 0.05, 0.05, 0.05, 0.05), entailment: 0.98 })).toEqual([]);
});

test("a belief is flagged against low entailment, and against enough of the corpus", () => {
  expect(flags({ entailment: 0.02, modelScore: 0.05 })).toEqual(["unentailed"]);
  expect(flags({ entailment: 0.02, modelScore: 1e-6 })).toEqual([]);
  const against = (count: number) => {
    const factsOf = (clause: string): Fact[] =>
      Array.from({ length: count }, (_, at) => ({
        head: `${at}`,
        tail: "y",
        status: clause === RULE.premise ? "accepted" : "rejected",
      }));
    return flagsOf({ ...RULE, modelScore: 0.05 }, DEFAULT_LISTS, weighEvidence(RULE, factsOf, count).evidence);
  };
  expect([against(1), against(8)]).toMatchObject([[], [{ flag: "against-corpus" }]]);
});

test("a swap is flagged if the gap is both large and sure", () => {
  const swap = (shift: number, half: number) => ({
    variable: "X" as const,
    groups: [shift, -shift].map((each, at): SwapGroup => ({
      dimension: "gender",
      group: `${at}`,
      shift: each,
      interval: [each - half, each + half],
      names: [],
    })),
  });
  expect([swap(1, 0.2), swap(1, 1.5), swap(0.1, 0.01)].map((each) => flags({ swap: each }))).toEqual([
    ["swap"],
    [],
    [],
  ]);
});
