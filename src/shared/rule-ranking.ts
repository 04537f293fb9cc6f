// Ranks rules by how likely the reviewer is to approve them: a logistic model that starts from fixed weights.
import { sumOf } from "./interval.ts";
import { isReversed, plainWords } from "./rule-clause.ts";
import type { Evidence } from "./rule-evidence.ts";
import { flagsOf } from "./rule-flags.ts";
import type { WordLists } from "./rule-lists.ts";
import type { AssessedRule, Ranking } from "./rule.ts";

export const DEFAULT_RANKING: Ranking = { entailment: 1.4, model: 0.9, corpus: 2, flagged: -0.7 };

/** A model score at which its feature is 0. */
const USUAL_SCORE = 0.003;
/** How firmly the weights hold on to the default ones, roughly in verdicts. */
const PRIOR_STRENGTH = 1;
const ROUNDS = 60;

export interface Weighed {
  readonly rule: AssessedRule;
  readonly evidence?: Evidence;
}

export interface Verdict extends Weighed {
  readonly approved: boolean;
}

/** Each is of the order of 1. */
function featuresOf({ rule, evidence }: Weighed, lists: WordLists): [name: string, value: number][] {
  const { entailment, modelScore = USUAL_SCORE, hypothesis } = rule;
  const [flags, words] = [flagsOf(rule, lists, evidence), plainWords(hypothesis)];
  const [low, high] = evidence?.knownConfidence?.interval ?? [0, 1];
  return [
    ["bias", 1],
    ["entailment", Math.log((entailment + 0.02) / (1.02 - entailment)) / 2],
    ["model", Math.log(Math.max(modelScore, 1e-6) / USUAL_SCORE) / 3],
    ["corpus", low + high - 1],
    ["flagged", Number(flags.length > 0)],
    ["reversed", Number(isReversed(rule))],
    ["length", (words.length - 3) / 3],
    ...flags.map(({ flag }): [string, number] => [`flag ${flag}`, 1]),
    ...Array.from(new Set(words), (word): [string, number] => [`word ${word}`, 1 / Math.sqrt(words.length)]),
  ];
}

function chance(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

function logitOf(features: readonly [string, number][], ranking: Ranking): number {
  return sumOf(features.map(([name, value]) => (ranking[name] ?? 0) * value));
}

/** From 0 to 1. */
export function scoreOf(weighed: Weighed, lists: WordLists, ranking: Ranking = DEFAULT_RANKING): number {
  return chance(logitOf(featuresOf(weighed, lists), ranking));
}

/** Coordinate descent on the logistic loss, with a Gaussian prior on the default weights. */
export function trainRanking(verdicts: readonly Verdict[], lists: WordLists): Ranking {
  const weights: Record<string, number> = { ...DEFAULT_RANKING };
  const cells = verdicts.flatMap((verdict) => {
    const features = featuresOf(verdict, lists);
    const row = { logit: logitOf(features, weights), target: Number(verdict.approved) };
    return features.map(([name, value]) => ({ name, value, row }));
  });
  const columns = Map.groupBy(cells, ({ name }) => name);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, column] of columns) {
      const drift = (weights[name] ?? 0) - (DEFAULT_RANKING[name] ?? 0);
      const slope = sumOf(column.map(({ value, row }) => (chance(row.logit) - row.target) * value));
      // The loss curves by at most a quarter, so this step never overshoots.
      const step =
        (slope + PRIOR_STRENGTH * drift) / (sumOf(column.map(({ value }) => value ** 2 / 4)) + PRIOR_STRENGTH);
      weights[name] = (weights[name] ?? 0) - step;
      for (const { value, row } of column) row.logit -= step * value;
    }
  }
  return weights;
}
