import * as fc from "fast-check";
import { expect, test } from "vitest";
import { choose, emptySelection, openRules, repeatsList, poolOf, TRIPLET_COST } from "./candidates.ts";
import { splitPieces } from "./pieces.ts";
import { searchSets } from "./set-search.ts";
import { similarity } from "./word-triplet.ts";

const [piece] = splitPieces("a b c d e f g h i j");
const span = fc.tuple(fc.nat(5), fc.integer({ min: 1, max: 4 })).map(([start, length]) => [start, start + length]);
const triplet = fc.tuple(span, span, span);
const plays = fc.array(fc.array(triplet, { maxLength: 2 }), { minLength: 1, maxLength: 3 }).map((lists) =>
  lists.map((triplets) => ({
    count: 1,
    share: 1 / lists.length,
    proposals: triplets.map((each) => ({ triplet: each, probabilities: [1, 1, 1] })),
  })),
);

// Agreement with the plays is a reward whose best set can be enumerated.
const gainsOf = ({ pool, open, held }) => Float32Array.from(open, (index) => pool.agreement.gain(held, index).mean);
const gains = async (selections) => selections.map(gainsOf);
const bruteForce = (selection) =>
  Math.max(
    0,
    ...selection.open.map((index, at) => gainsOf(selection)[at] - TRIPLET_COST + bruteForce(choose(selection, index))),
  );

test("a list adds nothing once two of its items are chosen", () => {
  const triplets = [
    [3, 4],
    [5, 6],
    [3, 6],
  ].map((tail) => [[2, 3], [0, 2], tail]);
  const start = emptySelection(poolOf({ words: [] }, [], triplets, []));
  expect([choose(start, 0), choose(choose(start, 0), 1)].map((each) => repeatsList(each, 2))).toEqual([false, true]);
});

test("at the default budget, the chosen sets earn nearly what brute force earns, and never more", async () => {
  const starts = (await fc.sample(plays, { seed: 3, numRuns: 150 })).map((each) =>
    emptySelection(poolOf(piece, each, [], [])),
  );
  const found = (await searchSets(starts, openRules(gains))).map((ranking) =>
    ranking.filter(({ chosen }) => chosen).reduce((sum, { gain }) => sum + gain - TRIPLET_COST, 0),
  );
  const best = starts.map(bruteForce);
  const total = (returns) => returns.reduce((sum, each) => sum + each, 0);
  expect(found.filter((each, index) => each > best[index] + 1e-6)).toEqual([]);
  expect(total(found)).toBeGreaterThan(0.98 * total(best));
});

test("every candidate is ranked once, the chosen ones first, and a banned one never", async () => {
  const property = fc.property(plays, async (each) => {
    const banned = each[0].proposals.slice(0, 1).map((proposal) => proposal.triplet);
    const pool = poolOf(piece, each, [], banned);
    const [ranking] = await searchSets([emptySelection(pool)], openRules(gains));
    expect(ranking.map(({ candidate }) => candidate).toSorted((a, b) => a - b)).toEqual([...pool.candidates.keys()]);
    expect(ranking).toEqual(ranking.toSorted((a, b) => b.chosen - a.chosen));
    for (const candidate of pool.candidates) expect(banned).not.toContainEqual(candidate.triplet);
  });
  await fc.assert(property, { seed: 4 });
});

test("similarity is symmetric, within 0 and 1, and 1 only for equal triplets", async () => {
  const property = fc.property(triplet, triplet, (a, b) => {
    expect(similarity(a, a)).toBe(1);
    expect(similarity(a, b)).toBe(similarity(b, a));
    expect(similarity(a, b)).toBeGreaterThanOrEqual(0);
    expect(similarity(a, b) < 1).toBe(String(a) !== String(b));
  });
  await fc.assert(property, { seed: 5 });
});
