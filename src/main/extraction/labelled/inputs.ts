// The inputs of the labelled predictor's network. Its words are a piece's own, after the pseudo-words.
import type { Feeds } from "../../nn/program.ts";
import type { Tensor } from "../../nn/value.ts";
import type { Piece } from "../pieces.ts";
import { PSEUDO_WORDS } from "../word-features.ts";
import type { WordSpan } from "../word-triplet.ts";
import { MAX_MENTION_WORDS } from "./network.ts";
import type { Gloss } from "./wording.ts";

/** A span's index among a piece's mention logits, [words, words]. */
export function cellOf([start, end]: WordSpan, words: number): number {
  return (PSEUDO_WORDS + start) * words + PSEUDO_WORDS + end - 1;
}

/** The spans that the predictor may propose. */
export function* spansOf({ words }: Piece): Generator<WordSpan> {
  for (let start = 0; start < words.length; start++) {
    for (let end = start + 1; end <= Math.min(words.length, start + MAX_MENTION_WORDS); end++) yield [start, end];
  }
}

export function wordFeeds(pieces: readonly Piece[], words: number): Feeds {
  const [upTo, widths] = [new Float32Array(words ** 2), new Int32Array(words ** 2)];
  for (let first = 0; first < words; first++) {
    upTo.fill(1, first * words, first * words + first + 1);
    for (let last = first; last < words; last++)
      widths[first * words + last] = Math.min(last - first, MAX_MENTION_WORDS);
  }
  const present = new Float32Array(pieces.length * words);
  for (const [row, piece] of pieces.entries())
    present.fill(1, row * words, row * words + PSEUDO_WORDS + piece.words.length);
  return {
    upTo: { shape: [words, words], data: upTo },
    widths: { shape: [words, words], data: widths },
    places: { shape: [words], data: new Float32Array(words).map((_, word) => word) },
    present: { shape: [pieces.length, 1, 1, words], data: present },
  };
}

/** Spare slots hold the first pseudo-word. */
export function slotFeed(slots: readonly (readonly WordSpan[])[]): Tensor {
  const count = Math.max(1, ...slots.map(({ length }) => length));
  const data = new Float32Array(slots.length * count * 2);
  for (const [row, spans] of slots.entries()) {
    data.set(
      spans.flatMap(([start, end]) => [PSEUDO_WORDS + start, PSEUDO_WORDS + end - 1]),
      row * count * 2,
    );
  }
  return { shape: [slots.length, count, 2], data };
}

export function glossPiece({ words }: Gloss): Piece {
  return { words, spans: [], core: [0, words.length] };
}

/** For each gloss: the weights that average its words, pick its head, and pick its tail. */
export function glossFeeds(glosses: readonly Gloss[], words: number): Feeds {
  const data = new Float32Array(glosses.length * 3 * words);
  for (const [row, { words: own, variables }] of glosses.entries()) {
    const first = row * 3 * words + PSEUDO_WORDS;
    data.fill(1 / own.length, first, first + own.length);
    for (const [index, word] of variables.entries()) data[first + (index + 1) * words + word] = 1;
  }
  return { glossPools: { shape: [glosses.length, 3, words], data } };
}
