// The scoring rules of the CaRB benchmark (Bhardwaj, Aggarwal and Mausam, EMNLP 2019).
import type { Scores } from "../../shared/training.ts";
import type { CarbTuple } from "../formats/carb.ts";
import { harmonicMean, pairedSum } from "./pairing.ts";

const FORMS_OF_BE = new Set(["be", "is", "am", "are", "was", "were", "been", "being"]);
const REPORTING = /said|told|added|adds|says/;

type Statement = Pick<CarbTuple, "relation" | "arguments">;
type Pair = readonly [precision: number, recall: number];

export interface Curve extends Scores {
  readonly auc: number;
}

export interface CarbScores {
  /** At the best threshold of confidence; `auc` is over all thresholds. */
  readonly best: Curve;
  /** The same, with recall paired one to one too. */
  readonly oneToOne: Curve;
  /** With every prediction kept. */
  readonly all: Scores;
}

export function tokensOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

export function isFormOfBe(word: string): boolean {
  return FORMS_OF_BE.has(word);
}

/** Sentences that differ only in spaces, bracket codes and ASCII punctuation share a key. */
export function sentenceKey(sentence: string): string {
  return sentence.replaceAll(" ", "").replaceAll(/-[LR][RSC]B-|[!-/:-@[-`{-~]/g, "");
}

/** The first argument, and the rest as one. */
export function twoArguments([first, ...rest]: readonly string[]): string[] {
  return first === undefined ? [] : rest.length === 0 ? [first] : [first, rest.join(" ")];
}

/** The predicted tokens that are left after each gold token has taken an equal one. */
function unmatched(gold: readonly string[], predicted: readonly string[]): string[] {
  const left = [...predicted];
  for (const token of gold) if (left.includes(token)) left.splice(left.indexOf(token), 1);
  return left;
}

function overlap(gold: Statement, relation: string, predicted: readonly string[]): Pair {
  const [goldRelation, predictedRelation] = [tokensOf(gold.relation), tokensOf(relation)];
  const left = unmatched(goldRelation, predictedRelation);
  let shared = predictedRelation.length - left.length + Number(left.includes("be") && goldRelation.some(isFormOfBe));
  if (shared === 0) return [0, 0];
  let [goldCount, predictedCount] = [goldRelation.length, predictedRelation.length];
  for (const [index, argument] of twoArguments(gold.arguments).entries()) {
    if (predicted[index] === undefined) return [0, 0];
    const [goldTokens, predictedTokens] = [tokensOf(argument), tokensOf(predicted[index])];
    shared += predictedTokens.length - unmatched(goldTokens, predictedTokens).length;
    goldCount += goldTokens.length;
    predictedCount += predictedTokens.length;
  }
  return [shared / predictedCount, shared / goldCount];
}

export function scorePair(gold: Statement, predicted: Statement): Pair {
  const inOrder = twoArguments(predicted.arguments);
  const straight = overlap(gold, predicted.relation, inOrder);
  if (!REPORTING.test(gold.relation)) return straight;
  const swapped = overlap(gold, predicted.relation, inOrder.toReversed());
  return (swapped[0] - straight[0] || swapped[1] - straight[1]) > 0 ? swapped : straight;
}

/** When two sentences share a key, the later one's tuples replace the earlier one's. */
function bySentence(tuples: readonly CarbTuple[]): Map<string, CarbTuple[]> {
  const groups = Map.groupBy(tuples, ({ sentence }) => sentence);
  return new Map(Array.from(groups, ([sentence, group]) => [sentenceKey(sentence), group]));
}

function scoresOf(precision: number, recall: number): Scores {
  return { precision, recall, f1: harmonicMean(precision, recall) };
}

/** `points` go from the highest threshold to the lowest. */
function curveOf(points: readonly Scores[]): Curve {
  let [previous, best, auc] = [scoresOf(1, 0), scoresOf(0, 0), 0];
  for (const point of points) {
    auc += ((point.recall - previous.recall) * (point.precision + previous.precision)) / 2;
    if (point.f1 >= best.f1) best = point;
    previous = point;
  }
  return { ...best, auc };
}

export function scoreCarb(gold: readonly CarbTuple[], predictions: readonly CarbTuple[]): CarbScores {
  const predicted = bySentence(predictions);
  let goldCount = 0;
  // For each confidence: how [kept, precision, recall, paired recall] change, summed, when it is let in.
  const changes = new Map<number, number[]>();
  for (const [key, goldTuples] of bySentence(gold)) {
    goldCount += goldTuples.length;
    const tuples = predicted.get(key) ?? [];
    const pairs = goldTuples.map((goldTuple) => tuples.map((tuple) => scorePair(goldTuple, tuple)));
    let before = [0, 0, 0, 0];
    for (const threshold of [...new Set(tuples.map(({ confidence }) => confidence))].toSorted((a, b) => b - a)) {
      const kept = pairs.map((row) => row.filter((_, column) => tuples[column]!.confidence >= threshold));
      const [precisions, recalls] = [kept.map((row) => row.map(([p]) => p)), kept.map((row) => row.map(([, r]) => r))];
      const bestRecalls = recalls.reduce((sum, row) => sum + Math.max(...row), 0);
      const sums = [kept[0]!.length, pairedSum(precisions), bestRecalls, pairedSum(recalls)];
      changes.set(
        threshold,
        sums.map((sum, at) => (changes.get(threshold)?.[at] ?? 0) + sum - before[at]!),
      );
      before = sums;
    }
  }

  let totals = [0, 0, 0, 0];
  const [plain, paired]: [Scores[], Scores[]] = [[], []];
  for (const [, change] of [...changes].toSorted(([a], [b]) => b - a)) {
    totals = totals.map((total, at) => total + change[at]!);
    const [kept = 0, precision = 0, recall = 0, pairedRecall = 0] = totals;
    plain.push(scoresOf(precision / kept, recall / goldCount));
    paired.push(scoresOf(precision / kept, pairedRecall / goldCount));
  }
  return { best: curveOf(plain), oneToOne: curveOf(paired), all: plain.at(-1) ?? scoresOf(1, 0) };
}
