import { Matching } from "./matching.ts";
import type { Piece } from "./pieces.ts";
import type { Play } from "./plays.ts";
import type { SetRules } from "./set-search.ts";
import { HEAD, isSameSpan, keyOf, RELATION, similarity, TAIL, type WordTriplet } from "./word-triplet.ts";

/** The most frequent proposals are kept, so that the tree's cost does not grow with the plays. */
const MAX_PROPOSED = 48;

export interface Candidate {
  readonly triplet: WordTriplet;
  /** The share of plays that proposed exactly this triplet. */
  readonly frequency: number;
  /** The highest probability that the predictor gave each slot. */
  readonly probabilities: readonly number[];
}

/** The triplets that the search may choose from in one piece. */
export interface Pool {
  readonly piece: Piece;
  readonly plays: readonly Play[];
  readonly candidates: readonly Candidate[];
  /** Between candidates, [candidates, candidates]. */
  readonly similarities: readonly Float32Array[];
  /** The plays in the place of gold. */
  readonly agreement: Matching;
}

/** `given` triplets come first among the candidates, proposed or not; `banned` ones are left out. */
export function poolOf(
  piece: Piece,
  plays: readonly Play[],
  given: readonly WordTriplet[],
  banned: readonly WordTriplet[],
): Pool {
  const proposed = new Map<string, Candidate>();
  for (const { proposals, share } of plays) {
    for (const { triplet, probabilities } of proposals) {
      const key = keyOf(triplet);
      const seen = proposed.get(key);
      proposed.set(key, {
        triplet,
        frequency: share + (seen?.frequency ?? 0),
        probabilities: probabilities.map((probability, slot) => Math.max(probability, seen?.probabilities[slot] ?? 0)),
      });
    }
  }
  const first = given.map(
    (triplet) => proposed.get(keyOf(triplet)) ?? { triplet, frequency: 0, probabilities: [0, 0, 0] },
  );
  for (const triplet of [...given, ...banned]) proposed.delete(keyOf(triplet));
  const ranked = [...proposed.values()].toSorted((a, b) => b.frequency - a.frequency || likelihood(b) - likelihood(a));
  const candidates = [...first, ...ranked.slice(0, MAX_PROPOSED)];

  const against =
    (other: WordTriplet) =>
    (index: number): number =>
      similarity(candidates[index]!.triplet, other);
  const sets = plays.map(({ proposals, share }) => ({
    share,
    references: proposals.map(({ triplet }) => against(triplet)),
  }));
  return {
    piece,
    plays,
    candidates,
    similarities: candidates.map((a) => new Float32Array(candidates.map((b) => similarity(a.triplet, b.triplet)))),
    agreement: new Matching(candidates.length, sets),
  };
}

export function likelihood({ probabilities }: Pick<Candidate, "probabilities">): number {
  return probabilities.reduce((product, probability) => product * probability, 1);
}

/** A state of the search: the candidates chosen so far, by index. */
export interface Selection {
  readonly pool: Pool;
  readonly chosen: readonly number[];
  readonly open: readonly number[];
  /** The state of the pool's agreement. */
  readonly held: Float32Array;
}

export function emptySelection(pool: Pool): Selection {
  return { pool, chosen: [], open: pool.candidates.map((_, index) => index), held: pool.agreement.empty };
}

export function choose({ pool, chosen, open, held }: Selection, candidate: number): Selection {
  return {
    pool,
    chosen: [...chosen, candidate],
    open: open.filter((index) => index !== candidate),
    held: pool.agreement.add(held, candidate),
  };
}

/** For each selection, what each of its open candidates would add, from 0 to 1: by gold, or by the simulator. */
export type Gains = (selections: readonly Selection[]) => Promise<Float32Array[]>;

/** True if the candidate's tail holds the tails of several chosen triplets that are otherwise the same. */
export function repeatsList({ pool, chosen }: Selection, candidate: number): boolean {
  const [relation, head, tail] = pool.candidates[candidate]!.triplet;
  let items = 0;
  for (const index of chosen) {
    const other = pool.candidates[index]!.triplet;
    const isWithin = other[TAIL][0] >= tail[0] && other[TAIL][1] <= tail[1];
    if (isWithin && isSameSpan(other[RELATION], relation) && isSameSpan(other[HEAD], head)) items++;
  }
  return items > 1;
}

/** For an extractor that names no cost of its own. */
export const TRIPLET_COST = 0.33;

export function openRules(gains: Gains, cost = TRIPLET_COST): SetRules<Selection> {
  return { cost, choose, gains };
}
