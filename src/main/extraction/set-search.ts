// The second level of the search: PUCT over whole triplets and stop, which chooses a set from a pool.
import type { Extraction } from "../../shared/extraction.ts";
import { choose, type Gains, type Selection } from "./candidates.ts";
import { type Choice, type Expansion, type SearchBudget, searchTrees } from "./tree-search.ts";

/** What a triplet must add to be worth listing. Without a cost, a surplus triplet would be free. */
export const TRIPLET_COST = 0.33;
/** The difference in gain that multiplies a prior by e. */
const PRIOR_TEMPERATURE = 0.05;
const BUDGET: SearchBudget = { waves: 3, parallel: 3, exploration: 2 };

/** A candidate as the search leaves it. */
export interface Ranked extends Pick<Extraction, "chosen" | "edge"> {
  readonly candidate: number;
  /** What it adds to the selection `after`, which holds the candidates ranked before it. */
  readonly gain: number;
  readonly after: Selection;
}

function expansionOf({ pool, open }: Selection, gains: Float32Array): Expansion<number> {
  const weights = open.map(
    (move, index) =>
      Math.sqrt(pool.candidates[move]!.frequency + 0.05) * Math.exp((gains[index]! - TRIPLET_COST) / PRIOR_TEMPERATURE),
  );
  const total = weights.reduce((sum, weight) => sum + weight, 1);
  const actions = open.map((move, index) => ({
    move,
    prior: weights[index]! / total,
    reward: gains[index]! - TRIPLET_COST,
  }));

  // The value is that of a quick greedy finish, in which a triplet loses its likeness to those taken before it.
  let value = 0;
  const taken: number[] = [];
  for (const { move, reward } of actions
    .filter((action) => action.reward > 0)
    .toSorted((a, b) => b.reward - a.reward)) {
    const likeness = Math.max(0, ...taken.map((other) => pool.similarities[move]![other]!));
    const rest = (reward + TRIPLET_COST) * (1 - likeness) - TRIPLET_COST;
    if (rest <= 0) continue;
    value += rest;
    taken.push(move);
  }
  return { actions: [{ prior: 1 / total, reward: 0 }, ...actions], value };
}

function edgeOf(choices: readonly Choice<number>[], candidate: number): Extraction["edge"] {
  const { visits, prior, value } =
    choices.find(({ chosen }) => chosen.move === candidate)?.chosen ??
    choices
      .flatMap(({ outcomes }) => outcomes.find(({ move }) => move === candidate) ?? [])
      .reduce((a, b) => (b.visits > a.visits ? b : a));
  return { visits, prior, value };
}

/**
 * Extends each selection to the best set, and ranks every open candidate: the chosen ones, then
 * the alternatives, each time the one that adds most.
 */
export async function searchSets(starts: readonly Selection[], gains: Gains): Promise<Ranked[][]> {
  const expand = async (selections: readonly Selection[]): Promise<Expansion<number>[]> =>
    (await gains(selections)).map((each, index) => expansionOf(selections[index]!, each));
  const choices = await searchTrees({ expand, next: choose }, starts, BUDGET);

  const rankings = starts.map((selection, index) => ({ selection, choices: choices[index]!, ranked: [] as Ranked[] }));
  for (let active = rankings; (active = active.filter(({ selection }) => selection.open.length > 0)).length > 0;) {
    for (const [index, found] of (await gains(active.map(({ selection }) => selection))).entries()) {
      const ranking = active[index]!;
      const after = ranking.selection;
      const options = after.open.map((candidate, at) => ({
        candidate,
        gain: found[at]!,
        chosen: ranking.choices.some(({ chosen }) => chosen.move === candidate),
      }));
      const best = options.reduce((a, b) => ((Number(b.chosen) - Number(a.chosen) || b.gain - a.gain) > 0 ? b : a));
      ranking.ranked.push({ ...best, after, edge: edgeOf(ranking.choices, best.candidate) });
      ranking.selection = choose(after, best.candidate);
    }
  }
  return rankings.map(({ ranked }) => ranked);
}
