// The second level of the search: PUCT over whole triplets and stop, which chooses a set from a pool.
import type { Extraction } from "../../shared/extraction.ts";
import { choose, type Gains, type Selection } from "./candidates.ts";
import { type Choice, type Expansion, type Policy, type SearchBudget, searchTrees } from "./tree-search.ts";

/** What a triplet must add to be worth listing. Without a cost, a surplus triplet would be free. */
export const TRIPLET_COST = 0.33;
/** Gains shrink as a set grows, so a candidate that adds less than this is not looked at further down the tree. */
const HOPELESS_GAIN = 0.2;
/** The difference in gain that multiplies a prior by e. */
const PRIOR_TEMPERATURE = 0.05;
const BUDGET: SearchBudget = { waves: 3, parallel: 3, exploration: 2 };
/** This many alternatives are each scored after the ones before them; the rest share one scoring. */
const RESCORED_ALTERNATIVES = 8;

/** A candidate as the search leaves it. */
export interface Ranked extends Pick<Extraction, "chosen" | "edge"> {
  readonly candidate: number;
  /** What it adds to the selection `after`, which holds candidates ranked before it. */
  readonly gain: number;
  readonly after: Selection;
}

interface Move {
  readonly candidate: number;
  /** The candidates that are still worth a look. */
  readonly hopeful: readonly number[];
}

function expansionOf({ pool, open }: Selection, gains: Float32Array): Expansion<Move> {
  const hopeful = open.filter((_, index) => gains[index]! >= HOPELESS_GAIN);
  const options = open.map((candidate, index) => {
    const reward = gains[index]! - TRIPLET_COST;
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
    const rest = (reward + TRIPLET_COST) * (1 - likeness) - TRIPLET_COST;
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
export async function searchSets(starts: readonly Selection[], gains: Gains): Promise<Ranked[][]> {
  const policy: Policy<Selection, Move> = {
    expand: async (selections) => (await gains(selections)).map((each, index) => expansionOf(selections[index]!, each)),
    next: (selection, { candidate, hopeful }) => choose({ ...selection, open: hopeful }, candidate),
  };
  const rankings = (await searchTrees(policy, starts, BUDGET)).map((choices, index) => ({
    selection: starts[index]!,
    taken: choices.flatMap(({ chosen }) => chosen.move?.candidate ?? []),
    edges: edgesOf(choices),
    ranked: [] as Ranked[],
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
