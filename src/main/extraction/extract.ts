import type { Extraction, ExtractionInput } from "../../shared/extraction.ts";
import { confidenceOf } from "./calibration.ts";
import { emptySelection, likelihood, openRules, type Pool } from "./candidates.ts";
import { type Extractor, type Task, withPools } from "./extractor.ts";
import { pieceToComplete, splitPieces, toOffsets, wordsUnder } from "./pieces.ts";
import { byRank, searchSets } from "./set-search.ts";
import { anchorOf, type WordTriplet } from "./word-triplet.ts";

export type Found = Pick<Extraction, "confidence" | "chosen" | "edge"> & { readonly triplet: WordTriplet };

function tasksOf({ text, fixed }: ExtractionInput): Task[] {
  const slots = [undefined, fixed?.head, fixed?.tail];
  const around = slots.filter((span) => span !== undefined);
  if (around.length === 0) return splitPieces(text).map((piece) => ({ piece }));
  const piece = pieceToComplete(text, around);
  return [{ piece, fixed: slots.map((span) => span && wordsUnder(piece.spans, span)) }];
}

function decodeGreedily({ weights }: Extractor, pools: readonly Pool[]): Found[][] {
  return pools.map(({ candidates }) =>
    candidates.map((candidate) => ({
      triplet: candidate.triplet,
      confidence: confidenceOf(weights, "greedy", likelihood(candidate)),
      chosen: true,
      edge: { visits: 0, prior: likelihood(candidate), value: 0 },
    })),
  );
}

async function search({ weights, simulator }: Extractor, pools: readonly Pool[]): Promise<Found[][]> {
  const rankings = await searchSets(pools.map(emptySelection), openRules(simulator.gains, simulator.cost));
  return rankings.map((ranking) =>
    ranking.map(({ after, candidate, gain, chosen, edge }) => ({
      triplet: after.pool.candidates[candidate]!.triplet,
      confidence: confidenceOf(weights, "search", gain),
      chosen,
      edge,
    })),
  );
}

/** For each sentence: the chosen triplets, then the alternatives, each by falling confidence. */
export async function extract(
  extractor: Extractor,
  sentences: readonly ExtractionInput[],
  plays: number,
): Promise<Extraction[][]> {
  return extractBy(sentences, (tasks) =>
    withPools(extractor, tasks, plays, (pools) => (plays === 0 ? decodeGreedily : search)(extractor, pools)),
  );
}

/** Cuts sentences into pieces, and puts together what `decode` finds in each. */
export async function extractBy(
  sentences: readonly ExtractionInput[],
  decode: (tasks: readonly Task[]) => Promise<Found[][]>,
): Promise<Extraction[][]> {
  const tasks = sentences.flatMap((input, sentence) => tasksOf(input).map((task) => ({ ...task, sentence })));
  const found = await decode(tasks);

  const results = sentences.map((): Extraction[] => []);
  for (const [index, { piece, sentence }] of tasks.entries()) {
    const { fixed } = sentences[sentence]!;
    for (const [rank, { triplet, chosen, ...scores }] of found[index]!.entries()) {
      if (anchorOf(triplet) < piece.core[0] || anchorOf(triplet) >= piece.core[1]) continue;
      const spans = toOffsets(piece, triplet);
      // Whoever fixes a slot wants one answer, and that slot as it was given, even if it splits a word.
      const slots = { head: fixed?.head ?? spans.head, relation: spans.relation, tail: fixed?.tail ?? spans.tail };
      results[sentence]!.push({ ...slots, ...scores, chosen: tasks[index]!.fixed ? rank === 0 : chosen });
    }
  }
  return results.map((each) => each.toSorted(byRank));
}
