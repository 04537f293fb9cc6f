// SAOKE's scorer, after Sun, Li, Wang, Fan, Feng and Li, "Logician" (WSDM 2018).
import type { Tally } from "../../src/main/training/tally.ts";

/** Without spaces. An empty slot is "_". */
export type Fact = readonly [relation: string, head: string, tail: string];

/** A pair of facts is correct above this similarity. */
export const CORRECT = 0.85;

/** The longest common run, the first of equals, and then the same on each side of it. */
function matchedCharacters(a: string, b: string): number {
  let [length, inA, inB] = [0, 0, 0];
  for (let i = 0; i + length < a.length; i++) {
    for (let j = b.indexOf(a[i]!); j >= 0; j = b.indexOf(a[i]!, j + 1)) {
      let run = 1;
      while (i + run < a.length && a[i + run] === b[j + run]) run++;
      if (run > length) [length, inA, inB] = [run, i, j];
    }
  }
  if (length === 0) return 0;
  const before = matchedCharacters(a.slice(0, inA), b.slice(0, inB));
  return before + length + matchedCharacters(a.slice(inA + length), b.slice(inB + length));
}

/** Ratcliff and Obershelp's ratio, from 0 to 1. */
export function gestalt(a: string, b: string): number {
  return a === b ? 1 : (2 * matchedCharacters(a, b)) / (a.length + b.length);
}

export function factSimilarity(gold: Fact, predicted: Fact): number {
  return gold.reduce((sum, slot, index) => sum + gestalt(slot, predicted[index]!), 0) / gold.length;
}

/** The scores of the pairs, one to one, whose sum is highest: the Hungarian method with shortest augmenting paths. */
export function assignedScores(scores: readonly (readonly number[])[]): number[] {
  const columns = scores[0]?.length ?? 0;
  if (scores.length > columns && columns > 0)
    return assignedScores(scores[0]!.map((_, j) => scores.map((row) => row[j]!)));
  if (columns === 0) return [];
  const rowPrices = new Float64Array(scores.length);
  // The extra column is where each row's path starts.
  const columnPrices = new Float64Array(columns + 1);
  const owners = new Int32Array(columns + 1).fill(-1);
  for (const start of scores.keys()) {
    const slack = new Float64Array(columns).fill(Infinity);
    const cameFrom = new Int32Array(columns);
    const reached = new Set<number>();
    let column = columns;
    owners[column] = start;
    while (owners[column]! >= 0) {
      reached.add(column);
      const row = owners[column]!;
      let next = -1;
      for (let j = 0; j < columns; j++) {
        if (reached.has(j)) continue;
        const cost = -scores[row]![j]! - rowPrices[row]! - columnPrices[j]!;
        if (cost < slack[j]!) [slack[j], cameFrom[j]] = [cost, column];
        if (next < 0 || slack[j]! < slack[next]!) next = j;
      }
      const step = slack[next]!;
      for (const j of reached) {
        rowPrices[owners[j]!]! += step;
        columnPrices[j]! -= step;
      }
      for (let j = 0; j < columns; j++) slack[j]! -= step;
      column = next;
    }
    for (; column !== columns; column = cameFrom[column]!) owners[column] = owners[cameFrom[column]!]!;
  }
  return [...owners.subarray(0, columns)].flatMap((row, column) => (row < 0 ? [] : [scores[row]![column]!]));
}

/** One sentence's counts. */
export function tallyFacts(gold: readonly Fact[], predicted: readonly Fact[]): Tally {
  const pairs = assignedScores(gold.map((fact) => predicted.map((each) => factSimilarity(fact, each))));
  return { matched: pairs.filter((score) => score > CORRECT).length, predicted: predicted.length, gold: gold.length };
}
