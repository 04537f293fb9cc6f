// The first wave of the search: plays drawn from the predictor, span by span, which propose triplets.
// Plays that agree so far move as one group, so a shared prefix costs one step of the predictor.
import { type Random, seededRandom } from "../nn/random.ts";
import { type Step, STOP, toAction, toSpan } from "./predictor-inputs.ts";
import type { Prior } from "./predictor.ts";
import { type Draft, EMPTY_DRAFT, isSameSpan, type WordTriplet } from "./word-triplet.ts";

const MAX_TRIPLETS = 16;

export interface Proposal {
  readonly triplet: WordTriplet;
  /** The predictor's probability of each slot, when this play chose it. */
  readonly probabilities: readonly number[];
}

export interface Play {
  readonly proposals: readonly Proposal[];
  /** How many of the piece's plays went exactly this way, and their share of all. */
  readonly count: number;
  readonly share: number;
}

interface Group extends Step {
  readonly count: number;
  readonly proposals: readonly Proposal[];
  readonly probabilities: readonly number[];
}

type Counts = [action: number, count: number][];

/** Systematic sampling: evenly spaced draws, so that each action gets its expected count to within one. */
export function drawCounts(weights: Float32Array, count: number, random: Random): Counts {
  let total = 0;
  for (let action = 0; action < weights.length; action++) total += weights[action]!;
  const counts: Counts = [];
  const offset = random();
  let drawn = 0;
  let cumulative = 0;
  for (let action = 0; drawn < count && action < weights.length; action++) {
    cumulative += weights[action]!;
    if (cumulative * count <= (drawn + offset) * total) continue;
    const reached = Math.min(count, Math.max(drawn + 1, Math.ceil((cumulative / total) * count - offset)));
    counts.push([action, reached - drawn]);
    drawn = reached;
  }
  return counts;
}

function likeliest(weights: Float32Array): Counts {
  return [[weights.reduce((best, weight, action) => (weight > weights[best]! ? action : best), 0), 1]];
}

/** Takes out the actions that would stop within a triplet, or repeat an earlier one. */
export function forbid(weights: Float32Array, { earlier, draft }: Step, positions: number): void {
  if (draft.some(Boolean)) weights[STOP] = 0;
  const slot = draft.indexOf(undefined);
  if (slot !== draft.lastIndexOf(undefined)) return;
  for (const triplet of earlier) {
    const isRepeat = draft.every((span, each) => !span || isSameSpan(span, triplet[each]!));
    if (isRepeat) weights[toAction(triplet[slot]!, positions)] = 0;
  }
}

/**
 * Plays each piece `count` times, or once greedily if that is 0. A piece with a draft in `fixed`
 * has its draft completed, once per play.
 */
export async function drawPlays(prior: Prior, fixed: readonly (Draft | undefined)[], count: number): Promise<Play[][]> {
  const { positions } = prior;
  const total = Math.max(count, 1);
  // Each piece has its own source, so its plays do not depend on the rest of the batch.
  const randoms = fixed.map(() => seededRandom(0));
  const plays = fixed.map((): Play[] => []);
  let groups = fixed.map((draft = EMPTY_DRAFT, piece): Group => ({
    piece,
    count: total,
    draft,
    earlier: [],
    proposals: [],
    probabilities: [1, 1, 1],
  }));

  const advance = (group: Group, action: number, taken: number, probability: number): Group[] => {
    const finish = (proposals: readonly Proposal[]): Group[] => {
      plays[group.piece]!.push({ proposals, count: taken, share: taken / total });
      return [];
    };
    if (action === STOP) return finish(group.proposals);
    const slot = group.draft.indexOf(undefined);
    const draft = group.draft.with(slot, toSpan(action, positions));
    const probabilities = group.probabilities.with(slot, probability);
    if (draft.includes(undefined)) return [{ ...group, count: taken, draft, probabilities }];

    const triplet: WordTriplet = [draft[0]!, draft[1]!, draft[2]!];
    const proposals = [...group.proposals, { triplet, probabilities }];
    if (fixed[group.piece] || proposals.length === MAX_TRIPLETS) return finish(proposals);
    return [{ ...group, count: taken, draft: EMPTY_DRAFT, earlier: [...group.earlier, triplet], proposals }];
  };

  while (groups.length > 0) {
    const rows = await prior.of(groups);
    groups = groups.flatMap((group, index) => {
      const weights = rows[index]!;
      forbid(weights, group, positions);
      const counts = count === 0 ? likeliest(weights) : drawCounts(weights, group.count, randoms[group.piece]!);
      return counts.flatMap(([action, taken]) => advance(group, action, taken, weights[action]!));
    });
  }
  return plays;
}
