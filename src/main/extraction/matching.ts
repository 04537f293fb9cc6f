export interface Gain {
  /** What a candidate adds to the summed similarity, as a mean over the sets. */
  readonly mean: number;
  /** The share of sets in which it adds at least 0.5, and at least 0.8. */
  readonly support: number;
  readonly strongSupport: number;
}

/**
 * Sets of triplets, the references, against which candidates are paired one to one: the plays of
 * the first wave, or what people listed. A state of the matching is `held`: for each reference,
 * the similarity of the candidate that it is paired with so far.
 */
export class Matching {
  /** Nothing is paired yet. */
  readonly empty: Float32Array;
  /** For each candidate, only the references that it resembles, in order of their sets. */
  readonly #links: { set: number; reference: number; similarity: number }[][];
  readonly #shares: readonly number[];

  /** A reference scores a candidate, given by index, from 0 to 1. The sets' shares sum to 1. */
  constructor(
    candidates: number,
    sets: readonly { share: number; references: readonly ((candidate: number) => number)[] }[],
  ) {
    const references = sets.flatMap((each, set) => each.references.map((score) => ({ set, score })));
    this.empty = new Float32Array(references.length);
    this.#shares = sets.map(({ share }) => share);
    this.#links = Array.from({ length: candidates }, (_, candidate) => {
      const links = [];
      for (const [reference, { set, score }] of references.entries()) {
        const similarity = Math.fround(score(candidate));
        if (similarity > 0) links.push({ set, reference, similarity });
      }
      return links;
    });
  }

  /**
   * What the candidate adds, by taking over in each set the reference whose pairing it improves
   * most. The new pairings are written to `next`, if that is given.
   */
  gain(held: Float32Array, candidate: number, next?: Float32Array): Gain {
    const links = this.#links[candidate]!;
    const found = { mean: 0, support: 0, strongSupport: 0 };
    let gain = 0;
    let best = 0;
    for (let index = 0; index < links.length; index++) {
      const { set, reference, similarity } = links[index]!;
      if (similarity - held[reference]! > gain) {
        gain = similarity - held[reference]!;
        best = reference;
      }
      if (gain === 0 || links[index + 1]?.set === set) continue;
      const share = this.#shares[set]!;
      found.mean += share * gain;
      if (gain >= 0.5) found.support += share;
      if (gain >= 0.8) found.strongSupport += share;
      if (next) next[best]! += gain;
      gain = 0;
    }
    return found;
  }

  add(held: Float32Array, candidate: number): Float32Array {
    const next = held.slice();
    this.gain(held, candidate, next);
    return next;
  }
}
