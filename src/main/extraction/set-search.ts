// The second level of the search: PUCT over whole triplets and stop, which chooses a set from a pool.
import type { Extraction } from "../../shared/extraction.ts";
import { type Choice, type Expansion, type Policy, type SearchBudget, searchTrees } from "./tree-search.ts";

/** Gains shrink as a set grows, so a candidate that adds less than this share of its cost is not looked at again. */
const HOPELESS_SHARE = 0.6;
/** The difference in gain that multiplies a prior by e. */
const PRIOR_TEMPERATURE = 0.05;
const BUDGET: SearchBudget = { waves: 3, parallel: 3, exploration: 2 };
/** This many alternatives are each scored after the ones before them; the rest share one scoring. */
const RESCORED_ALTERNATIVES = 8;

/** A state of the search. Candidates are known by their index in the pool. */
export interface SetState {
  readonly pool: {
    /** `frequency` is how strongly the predictor proposes each, from 0 to 1. */
    readonly candidates: readonly { readonly frequency: number }[];
    /** Between candidates, [candidates, candidates]. */
    readonly similarities: readonly Float32Array[];
  };
  readonly open: readonly number[];
}

export interface SetRules<State> {
  /** What a triplet must add to be worth listing. Without a cost, a surplus triplet would be free. */
  readonly cost: number;
  readonly choose: (state: State, candidate: number) => State;
  /** For each state, what each of its open candidates would add, from 0 to 1. */
  readonly gains: (states: readonly State[]) => Promise<Float32Array[]>;
}

/** A candidate as the search leaves it. */
export interface Ranked<State> extends Pick<Extraction, "chosen" | "edge"> {
  readonly candidate: number;
  /** What it adds to the selection `after`, which holds candidates ranked before it. */
  readonly gain: number;
  readonly after: State;
}

interface Move {
  readonly candidate: number;
  /** The candidates that are still worth a look. */
  readonly hopeful: readonly number[];
}

function expansionOf({ pool, open }: SetState, gains: Float32Array, cost: number): Expansion<Move> {
  const hopeful = open.filter((_, index) => gains[index]! >= HOPELESS_SHARE * cost);
  const options = open.map((candidate, index) => {
    const reward = gains[index]! - cost;
    const weight = Math.sqrt(pool.candidates[candidate]!.frequency + 0.05) * Math.exp(reward / PRIOR_TEMPERATURE);
    return { candidate, reward, weight };
  });
  const total = options.reduce((sum, { weight }) => sum + weight, 1);
  const actions = options.map(({ candidate, reward, weight }) => ({
    move: { candidate, hopeful },
    prior: weight / total,
    reward,
  }));

  // The value is that of a quick greedy finish, in which a triplet loses its likeness to those taken before it.
  let value = 0;
  const taken: number[] = [];
  for (const { candidate, reward } of options
    .filter((option) => option.reward > 0)
    .toSorted((a, b) => b.reward - a.reward)) {
    const likeness = Math.max(0, ...taken.map((other) => pool.similarities[candidate]![other]!));
    const rest = (reward + cost) * (1 - likeness) - cost;
    if (rest <= 0) continue;
    value += rest;
    taken.push(candidate);
  }
  return { actions: [{ prior: 1 / total, reward: 0 }, ...actions], value };
}

/** Each candidate's edge at the move that chose it, or else where it had most visits. */
function edgesOf(choices: readonly Choice<Move>[]): Map<number | undefined, Extraction["edge"]> {
  const outcomes = choices
    .flatMap((choice) => choice.outcomes)
    .toReversed()
    .toSorted((a, b) => a.visits - b.visits);
  const taken = choices.map(({ chosen }) => chosen);
  return new Map(
    [...outcomes, ...taken].map(({ move, visits, prior, value }) => [move?.candidate, { visits, prior, value }]),
  );
}

/**
 * Extends each selection to the best set, and ranks every open candidate: the chosen ones, then
 * the alternatives, each time the one that adds most.
 */
export async function searchSets<State extends SetState>(
  starts: readonly State[],
  { cost, choose, gains }: SetRules<State>,
): Promise<Ranked<State>[][]> {
  const policy: Policy<State, Move> = {
    expand: async (selections) =>
      (await gains(selections)).map((each, index) => expansionOf(selections[index]!, each, cost)),
    next: (selection, { candidate, hopeful }) => choose({ ...selection, open: hopeful }, candidate),
  };
  const rankings = (await searchTrees(policy, starts, BUDGET)).map((choices, index) => ({
    selection: starts[index]!,
    taken: choices.flatMap(({ chosen }) => chosen.move?.candidate ?? []),
    edges: edgesOf(choices),
    ranked: [] as Ranked<State>[],
  }));

  let active = rankings.filter(({ selection }) => selection.open.length > 0);
  while (active.length > 0) {
    const found = await gains(active.map(({ selection }) => selection));
    active = active.filter((ranking, index) => {
      const { selection: after, taken, edges, ranked } = ranking;
      const options = after.open
        .map((candidate, at) => ({
          candidate,
          after,
          gain: found[index]![at]!,
          chosen: taken.includes(candidate),
          edge: edges.get(candidate)!,
        }))
        .toSorted((a, b) => Number(b.chosen) - Number(a.chosen) || b.gain - a.gain);
      const isLast = options.length === 1 || ranked.length === taken.length + RESCORED_ALTERNATIVES;
      ranked.push(...(isLast ? options : options.slice(0, 1)));
      ranking.selection = choose(after, options[0]!.candidate);
      return !isLast;
    });
  }
  return rankings.map(({ ranked }) => ranked);
}

type Ranking = Pick<Extraction, "chosen" | "confidence">;

/** Sorts the chosen triplets before the alternatives, each by falling confidence. */
export function byRank(a: Ranking, b: Ranking): number {
  return Number(b.chosen) - Number(a.chosen) || b.confidence - a.confidence;
}
