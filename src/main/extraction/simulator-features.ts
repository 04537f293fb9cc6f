// What the reward simulator knows of a candidate: nothing about gold, only the plays and the choices so far.
import type { Pool, Selection } from "./candidates.ts";
import { HEAD, isSameSpan, lengthOf, RELATION, sharedWords, TAIL, type WordSpan } from "./word-triplet.ts";

const OWN_FEATURES = 21;
export const SIMULATOR_FEATURES = OWN_FEATURES + 11;

const ownFeatureCache = new WeakMap<Pool, number[][]>();

/** The share of a span's words that lie in another. */
function shareWithin(span: WordSpan, other: WordSpan): number {
  return sharedWords(span, other) / Math.max(1, lengthOf(span));
}

/** The features that do not depend on what has been chosen. */
function ownFeatures({ piece, plays, candidates, agreement }: Pool): number[][] {
  const playCount = plays.reduce((sum, { count }) => sum + count, 0);
  const perPlay = plays.reduce((sum, { proposals, share }) => sum + share * proposals.length, 0);
  const logarithm = (probability: number): number => Math.log(probability + 1e-3) / 4;

  return candidates.map(({ triplet, frequency, probabilities }, index) => {
    const [relation, head, tail] = triplet;
    const sameSlot = (slot: number): number =>
      candidates.reduce(
        (sum, other) => (isSameSpan(other.triplet[slot]!, triplet[slot]!) ? sum + other.frequency : sum),
        0,
      );
    return [
      agreement.gain(agreement.empty, index).mean,
      frequency,
      logarithm(frequency),
      ...probabilities.map(logarithm),
      ...[RELATION, HEAD, TAIL].map((slot) => Math.log1p(sameSlot(slot))),
      ...triplet.map((span) => Math.log1p(lengthOf(span)) / 2),
      Number(lengthOf(relation) === 0),
      Number(lengthOf(tail) === 0),
      Math.max(shareWithin(relation, head), shareWithin(relation, tail)),
      Math.max(shareWithin(head, tail), shareWithin(tail, head)),
      Number(lengthOf(tail) > 0 && tail[0] === relation[1]),
      Number(head[1] === relation[0]),
      Math.log(piece.words.length) / 3,
      Math.log1p(perPlay) / 2,
      1 / Math.sqrt(playCount),
    ];
  });
}

/** One row per open candidate of each selection, in order. */
export function simulatorFeatures(selections: readonly Selection[]): Float32Array {
  const rows = new Float32Array(selections.reduce((sum, { open }) => sum + open.length, 0) * SIMULATOR_FEATURES);
  let at = 0;
  for (const { pool, chosen, open, held } of selections) {
    const own = ownFeatureCache.getOrInsertComputed(pool, ownFeatures);
    const covered = new Uint8Array(pool.piece.words.length);
    for (const index of chosen) for (const span of pool.candidates[index]!.triplet) covered.fill(1, ...span);

    for (const index of open) {
      const { triplet } = pool.candidates[index]!;
      rows.set(own[index]!, at);
      at += OWN_FEATURES;
      const { mean, support, strongSupport } = pool.agreement.gain(held, index);
      rows[at++] = mean;
      rows[at++] = support;
      rows[at++] = strongSupport;
      rows[at++] = Math.log1p(chosen.length) / 2;

      let [nearest, nearestSimilarity, totalSimilarity] = [-1, 0, 0];
      for (const other of chosen) {
        const similarity = pool.similarities[index]![other]!;
        totalSimilarity += similarity;
        if (similarity > nearestSimilarity) [nearest, nearestSimilarity] = [other, similarity];
      }
      rows[at++] = nearestSimilarity;
      rows[at++] = Math.log1p(totalSimilarity);
      const twin = pool.candidates[nearest]?.triplet;
      let [words, fresh] = [0, 0];
      for (let slot = 0; slot < 3; slot++) {
        const span = triplet[slot]!;
        rows[at++] = twin ? shareWithin(span, twin[slot]!) : 0;
        words += lengthOf(span);
        for (let word = span[0]; word < span[1]; word++) fresh += 1 - covered[word]!;
      }
      rows[at++] = fresh / words;
      rows[at++] = Math.log1p(fresh) / 2;
    }
  }
  return rows;
}
