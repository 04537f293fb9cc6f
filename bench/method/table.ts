// The table of Liu and others (2020): what each way of decoding gives with the same predictor.
import { choose, emptySelection, type Pool } from "../../src/main/extraction/candidates.ts";
import { extract, extractBy, type Found } from "../../src/main/extraction/extract.ts";
import { type Extractor, withPools } from "../../src/main/extraction/extractor.ts";
import type { Simulator } from "../../src/main/extraction/simulator.ts";
import { DEFAULT_PLAYS, type Extraction } from "../../src/shared/extraction.ts";
import { beamEndings, bestEnding, type Ending } from "./beam.ts";

const BEAMS = [3, 50];
const BONUSES = [0, 0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6];
const PLAYS = [4, 8, DEFAULT_PLAYS, 64];

/** Scores what was found in these sentences, alternatives included. `F1` is what tuning goes by. */
export type Scorer = (
  texts: readonly string[],
  found: readonly (readonly Extraction[])[],
) => Record<string, number> & { F1: number };

/** Sentences, and an extractor that did not train on them. */
export interface Trial {
  readonly extractor: Extractor;
  readonly texts: readonly string[];
}

type Decoder = (extractor: Extractor, inputs: readonly { text: string }[]) => Promise<Extraction[][]>;

export async function scoreTrials(
  trials: readonly Trial[],
  decode: Decoder,
  score: Scorer,
): Promise<ReturnType<Scorer>> {
  const found = await Array.fromAsync(trials, ({ extractor, texts }) =>
    decode(
      extractor,
      texts.map((text) => ({ text })),
    ),
  );
  return score(
    trials.flatMap(({ texts }) => texts),
    found.flat(),
  );
}

/** The setting with the highest F1. */
export async function tuned<Setting>(
  settings: readonly Setting[],
  score: (setting: Setting) => Promise<{ F1: number }>,
): Promise<Setting> {
  const scores = await Array.fromAsync(settings, async (setting) => (await score(setting)).F1);
  return settings[scores.indexOf(Math.max(...scores))]!;
}

export function searching(plays: number): Decoder {
  return (extractor, inputs) => extract(extractor, inputs, plays);
}

/** The bonus changes only which ending wins, so each piece is searched once. */
function beaming(width: number): (bonus: number) => Decoder {
  const known = new Map<Extractor, Map<string, Promise<Ending[]>>>();
  return (bonus) => (extractor, inputs) =>
    extractBy(inputs, (tasks) =>
      Array.fromAsync(tasks, async ({ piece }) => {
        const endings = known
          .getOrInsertComputed(extractor, () => new Map())
          .getOrInsertComputed(piece.words.join(" "), () => beamEndings(extractor, piece, width));
        return bestEnding(await endings, bonus);
      }),
    );
}

/** Takes the candidate that gains most, until none is worth its cost. */
async function chooseGreedily({ gains, cost }: Simulator, pool: Pool): Promise<Found[]> {
  const found: Found[] = [];
  for (let selection = emptySelection(pool); selection.open.length > 0;) {
    const own = (await gains([selection]))[0]!;
    const confidence = Math.max(...own);
    if (confidence <= cost) break;
    const candidate = selection.open[own.indexOf(confidence)]!;
    const edge = { visits: 0, prior: 0, value: confidence };
    found.push({ triplet: pool.candidates[candidate]!.triplet, confidence, chosen: true, edge });
    selection = choose(selection, candidate);
  }
  return found;
}

const onSimulator: Decoder = (extractor, inputs) =>
  extractBy(inputs, (tasks) =>
    withPools(extractor, tasks, DEFAULT_PLAYS, (pools) =>
      Array.fromAsync(pools, (pool) => chooseGreedily(extractor.simulator, pool)),
    ),
  );

export interface Comparison {
  /** The beams' bonus is tuned on these. */
  readonly tuning: readonly Trial[];
  readonly test: Trial;
  /** The test's extractor as it was before it learned from the search. */
  readonly unsearched: Extractor;
  readonly score: Scorer;
}

export async function methodTable({ tuning, test, unsearched, score }: Comparison): Promise<Record<string, object>> {
  const table: Record<string, object> = {};
  const row = async (name: string, decode: Decoder, extractor = test.extractor): Promise<void> => {
    table[name] = await scoreTrials([{ ...test, extractor }], decode, score);
    console.error(name, JSON.stringify(table[name]));
  };
  await row("No search in training: greedy", searching(0), unsearched);
  await row("No search in training: search", searching(DEFAULT_PLAYS), unsearched);
  await row("Greedy", searching(0));
  for (const width of BEAMS) {
    const beam = beaming(width);
    const bonus = await tuned(BONUSES, (each) => scoreTrials(tuning, beam(each), score));
    await row(`Beam of ${width}, bonus ${bonus}`, beam(bonus));
  }
  await row("Greedy choice on the simulator", onSimulator);
  for (const plays of PLAYS) await row(`Search, ${plays} plays`, searching(plays));
  return table;
}
