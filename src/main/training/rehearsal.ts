// Search during training: on sentences with gold, the search yields lessons for the predictor and samples for the simulator.
import { type Judged, RIGHT_GAIN } from "../extraction/calibration.ts";
import {
  emptySelection,
  type Gains,
  likelihood,
  openRules,
  type Pool,
  type Selection,
} from "../extraction/candidates.ts";
import { type Extractor, type Task, withPools } from "../extraction/extractor.ts";
import { Matching } from "../extraction/matching.ts";
import { type Ranked, searchSets } from "../extraction/set-search.ts";
import { SIMULATOR_FEATURES, simulatorFeatures } from "../extraction/simulator-features.ts";
import { similarity, type WordTriplet } from "../extraction/word-triplet.ts";
import type { Random } from "../nn/random.ts";
import type { Lesson } from "./lessons.ts";

/** The share of a search's evaluations that become samples; neighbouring ones are much alike. */
const SAMPLED_SHARE = 0.2;
/** Past this many triplets, a state lies among the last alternatives and teaches nothing. */
const MAX_SAMPLED_CHOICES = 12;

export interface Exercise extends Task {
  /** Every triplet that people listed, as its similarity to a candidate. Gold need not be spans. */
  readonly gold: readonly ((candidate: WordTriplet) => number)[];
}

export function exerciseOf({ piece, triplets }: Lesson): Exercise {
  return { piece, gold: triplets.map((gold) => (candidate) => similarity(gold, candidate)) };
}

/** What the simulator sees of a candidate, and its true gain. */
export interface Sample {
  readonly features: Float32Array;
  readonly gain: number;
}

export interface Rehearsal {
  /** The sets that the search chose. */
  readonly lessons: Lesson[];
  readonly samples: Sample[];
  /** Each ranked triplet's gain by the guide, and whether gold bears it out. */
  readonly judged: Judged[];
}

type TrueGain = (selection: Pick<Selection, "pool" | "chosen">) => (candidate: number) => number;

function trueGains(pools: readonly Pool[], exercises: readonly Exercise[]): TrueGain {
  const matchings = new Map(
    pools.map((pool, index) => {
      const references = exercises[index]!.gold.map((score) => (at: number) => score(pool.candidates[at]!.triplet));
      return [pool, new Matching(pool.candidates.length, [{ share: 1, references }])];
    }),
  );
  return ({ pool, chosen }) => {
    const matching = matchings.get(pool)!;
    const held = chosen.reduce((state, candidate) => matching.add(state, candidate), matching.empty);
    return (candidate) => matching.gain(held, candidate).mean;
  };
}

export function chosenTriplets(ranking: readonly Ranked<Selection>[]): WordTriplet[] {
  return ranking.flatMap(({ chosen, after, candidate }) => (chosen ? [after.pool.candidates[candidate]!.triplet] : []));
}

/**
 * Searches each exercise, guided by `guide` or, without one, by gold. Samples for the simulator
 * must come from exercises that the predictor did not train on, or it learns to trust the predictor too much.
 */
export async function rehearse(
  extractor: Pick<Extractor, "features" | "predictor">,
  exercises: readonly Exercise[],
  { plays, guide, random }: { plays: number; guide?: Gains; random: Random },
): Promise<Rehearsal> {
  const samples: Sample[] = [];
  const judged: Judged[] = [];
  const lessons = await withPools(extractor, exercises, plays, async (pools, batch) => {
    const trueGain = trueGains(pools, batch);
    const byGold = (selection: Selection): Float32Array => new Float32Array(selection.open.map(trueGain(selection)));
    const gains: Gains = async (selections) => {
      for (const selection of selections) {
        if (selection.chosen.length > MAX_SAMPLED_CHOICES || random() >= SAMPLED_SHARE) continue;
        const rows = simulatorFeatures([selection]);
        for (const [row, gain] of byGold(selection).entries()) {
          samples.push({ features: rows.subarray(row * SIMULATOR_FEATURES, (row + 1) * SIMULATOR_FEATURES), gain });
        }
      }
      return guide ? guide(selections) : selections.map(byGold);
    };
    const rankings = await searchSets(pools.map(emptySelection), openRules(gains));
    for (const { after, candidate, gain } of rankings.flat()) {
      judged.push({ score: gain, right: trueGain(after)(candidate) >= RIGHT_GAIN });
    }
    return rankings.map((ranking, index) => ({ piece: batch[index]!.piece, triplets: chosenTriplets(ranking) }));
  });
  return { lessons, samples, judged };
}

/** Decodes greedily, and judges the triplets from the likeliest down. */
export async function judgeGreedy(
  extractor: Pick<Extractor, "features" | "predictor">,
  exercises: readonly Exercise[],
): Promise<Judged[]> {
  const judged = await withPools(extractor, exercises, 0, (pools, batch) => {
    const trueGain = trueGains(pools, batch);
    return pools.map((pool) => {
      const { open } = emptySelection(pool);
      return open.map((index) => ({
        score: likelihood(pool.candidates[index]!),
        right: trueGain({ pool, chosen: open.slice(0, index) })(index) >= RIGHT_GAIN,
      }));
    });
  });
  return judged.flat();
}
