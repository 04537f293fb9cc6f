// Lays token sequences out as a batch. Short ones share a row, masked from each other, so that little is padding.
import { MASKED } from "../nn/layers.ts";
import type { Tensor } from "../nn/value.ts";

/** At this row length, attention costs as much as the rest of a layer. */
const ATTENTION_PARITY = 300;
const LENGTHS_TRIED = 12;

/**
 * A text's token ids, then those of claims about it. A claim reads the text and itself, and the text reads no claim,
 * so that one pass judges them all, each as if it came alone.
 */
export type Sequence = readonly [text: readonly number[], ...claims: (readonly number[])[]];

export interface Packed {
  /** [batch, tokens] */
  readonly ids: Tensor<Int32Array>;
  readonly positions: Tensor<Int32Array>;
  /** [batch, 1, tokens, tokens], to be added to attention scores. */
  readonly mask: Tensor;
  /** Where each sequence starts, counted through all rows. */
  readonly starts: readonly number[];
}

/** First fit, the longest first. */
function fit(lengths: readonly number[], tokens: number): { batch: number; tokens: number; starts: number[] } {
  const [used, starts]: [number[], number[]] = [[], []];
  for (const [index, length] of [...lengths.entries()].sort((a, b) => b[1] - a[1])) {
    const free = used.findIndex((taken) => taken + length <= tokens);
    const row = free < 0 ? used.push(0) - 1 : free;
    starts[index] = row * tokens + used[row]!;
    used[row]! += length;
  }
  return { batch: used.length, tokens, starts };
}

export function pack(sequences: readonly Sequence[]): Packed {
  const lengths = sequences.map((sequence) => sequence.flat().length);
  const longest = Math.max(...lengths);
  const cost = (layout: ReturnType<typeof fit>): number =>
    layout.batch * layout.tokens * (ATTENTION_PARITY + layout.tokens);
  const layouts = Array.from({ length: LENGTHS_TRIED }, (_, step) =>
    fit(lengths, Math.round(longest * (1 + step / LENGTHS_TRIED))),
  );
  const { batch, tokens, starts } = layouts.reduce((a, b) => (cost(b) < cost(a) ? b : a));

  const [ids, positions] = [new Int32Array(batch * tokens), new Int32Array(batch * tokens)];
  const mask = new Float32Array(batch * tokens ** 2).fill(MASKED);
  for (const [index, sequence] of sequences.entries()) {
    const [first, { length }] = [starts[index]!, sequence[0]];
    let offset = 0;
    for (const segment of sequence) {
      ids.set(segment, first + offset);
      for (let token = 0; token < segment.length; token++) {
        // A claim's opening token stands where the text's does, and its words follow the text.
        positions[first + offset + token] = offset === 0 || token === 0 ? token : length + token - 1;
        const text = (first + offset + token) * tokens + (first % tokens);
        mask.fill(0, text, text + length).fill(0, text + offset, text + offset + segment.length);
      }
      offset += segment.length;
    }
  }
  return {
    ids: { shape: [batch, tokens], data: ids },
    positions: { shape: [batch, tokens], data: positions },
    mask: { shape: [batch, 1, tokens, tokens], data: mask },
    starts,
  };
}
