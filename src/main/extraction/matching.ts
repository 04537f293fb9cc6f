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
  readonly #links: { references: Int32Array; similarities: Float32Array }[];
  /** The set of each reference. */
  readonly #sets: Int32Array;
  readonly #shares: readonly number[];

  /** A reference scores a candidate, given by index, from 0 to 1. The sets' shares sum to 1. */
  constructor(
    candidates: number,
    sets: readonly { share: number; references: readonly ((candidate: number) => number)[] }[],
  ) {
    const references = sets.flatMap((each, set) => each.references.map((score) => ({ set, score })));
    this.empty = new Float32Array(references.length);
    this.#shares = sets.map(({ share }) => share);
    this.#sets = Int32Array.from(references, ({ set }) => set);
    const found = { references: new Int32Array(references.length), similarities: new Float32Array(references.length) };
    this.#links = Array.from({ length: candidates }, (_, candidate) => {
      let count = 0;
      for (let reference = 0; reference < references.length; reference++) {
        found.references[count] = reference;
        if ((found.similarities[count] = references[reference]!.score(candidate)) > 0) count++;
      }
      return { references: found.references.slice(0, count), similarities: found.similarities.slice(0, count) };
    });
  }

  /**
   * What the candidate adds, by taking over in each set the reference whose pairing it improves
   * most. The new pairings are written to `next`, if that is given.
   */
  gain(held: Float32Array, candidate: number, next?: Float32Array): Gain {
    const { references, similarities } = this.#links[candidate]!;
    const sets = this.#sets;
    let mean = 0;
    let support = 0;
    let strongSupport = 0;
    let gain = 0;
    let best = 0;
    for (let index = 0; index < references.length; index++) {
      const reference = references[index]!;
      const added = similarities[index]! - held[reference]!;
      if (added > gain) {
        gain = added;
        best = reference;
      }
      if (gain === 0 || (index + 1 < references.length && sets[references[index + 1]!] === sets[reference])) continue;
      const share = this.#shares[sets[reference]!]!;
      mean += share * gain;
      if (gain >= 0.5) support += share;
      if (gain >= 0.8) strongSupport += share;
      if (next) next[best]! += gain;
      gain = 0;
    }
    return { mean, support, strongSupport };
  }

  add(held: Float32Array, candidate: number): Float32Array {
    const next = held.slice();
    this.gain(held, candidate, next);
    return next;
  }
}
