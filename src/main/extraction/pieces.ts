// Between a sentence, with offsets in UTF-16 code units, and the pieces of words that the models read.
import { TercetError } from "../../shared/error.ts";
import type { TripletSpans } from "../../shared/extraction.ts";
import type { Span } from "../../shared/span.ts";
import { splitWords } from "../../shared/words.ts";
import { lengthOf, NO_WORDS, type WordSpan, type WordTriplet } from "./word-triplet.ts";

/** At six tokens a word, this fills the encoder's window of 512. */
export const MAX_PIECE_WORDS = 80;
/** A longer sentence is read in pieces of a more usual length, in which the predictor leaves out less. */
const PART_WORDS = 40;
const CONTEXT_WORDS = 10;

const SPELLINGS = new Map(
  Object.entries({
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "``": '"',
    "''": '"',
    "“": '"',
    "”": '"',
    "`": "'",
    "‘": "'",
  }),
);

/** Emoji, bullets and Markdown's asterisks. The models do not read them, so no span begins or ends with one. */
const ORNAMENT = /^[\p{Extended_Pictographic}\p{Regional_Indicator}•‣◦▪*]/u;
const LIST_MARKER = /^[\s#>–-]*\s/;

/** A sentence, or an overlapping part of a long one. */
export interface Piece {
  /** Each word's place in the sentence. */
  readonly spans: readonly Span[];
  /** The words as the encoder reads them. */
  readonly words: readonly string[];
  /** The piece answers for the triplets that are anchored here. The cores of a sentence's pieces tile it. */
  readonly core: WordSpan;
}

function readableWords(text: string): Span[] {
  const start = LIST_MARKER.exec(text)?.[0].length ?? 0;
  return splitWords(text).filter((span) => span[0] >= start && !ORNAMENT.test(text.slice(...span)));
}

function pieceOf(text: string, spans: readonly Span[], core: WordSpan): Piece {
  const words = spans
    .map((span) => text.slice(...span))
    .map((word) => SPELLINGS.get(word) ?? word.replaceAll("’", "'"));
  // The encoder has seen little text in capitals alone.
  const isShouted = !words.some((word) => /\p{Ll}/u.test(word));
  return { spans, words: isShouted ? words.map((word) => word.toLowerCase()) : words, core };
}

/** A text with no letter has no pieces. */
export function splitPieces(text: string): Piece[] {
  if (!/\p{L}/u.test(text)) return [];
  const spans = readableWords(text);
  const size = spans.length <= MAX_PIECE_WORDS ? MAX_PIECE_WORDS : PART_WORDS;
  const pieces: Piece[] = [];
  for (let start = 0; start < spans.length;) {
    const first = Math.max(0, start - CONTEXT_WORDS);
    const last = Math.min(spans.length, first + size);
    const end = last === spans.length ? last : last - CONTEXT_WORDS;
    pieces.push(pieceOf(text, spans.slice(first, last), [start - first, end - first]));
    start = end;
  }
  return pieces;
}

/** One piece centred on the given spans, or none if they lie too far apart. */
export function pieceAround(text: string, around: readonly Span[]): Piece | undefined {
  const spans = readableWords(text);
  const covered = around.map((span) => wordsUnder(spans, span));
  const [start, end] = [Math.min(...covered.map((each) => each[0])), Math.max(...covered.map((each) => each[1]))];
  if (covered.some((each) => lengthOf(each) <= 0) || end - start > MAX_PIECE_WORDS) return undefined;
  const first = Math.max(0, Math.min(spans.length - MAX_PIECE_WORDS, Math.floor((start + end - MAX_PIECE_WORDS) / 2)));
  const window = spans.slice(first, first + MAX_PIECE_WORDS);
  return pieceOf(text, window, [0, window.length]);
}

export function pieceToComplete(text: string, around: readonly Span[]): Piece {
  const piece = pieceAround(text, around);
  if (piece) return piece;
  throw new TercetError(
    "bad-input",
    `To be completed, a head and a tail must hold words and lie within ${MAX_PIECE_WORDS} words.`,
  );
}

/** The words that a span touches; the result has no positive length if there are none. */
export function wordsUnder(words: readonly Span[], [start, end]: Span): WordSpan {
  return [words.findLastIndex((word) => word[1] <= start) + 1, words.findLastIndex((word) => word[0] < end) + 1];
}

export function offsetsOf({ spans }: Piece, [start, end]: WordSpan): Span {
  return [spans[start]![0], spans[end - 1]![1]];
}

export function toOffsets(piece: Piece, triplet: WordTriplet): TripletSpans {
  const [relation = null, head, tail = null] = triplet.map((span): Span | null =>
    lengthOf(span) === 0 ? null : offsetsOf(piece, span),
  );
  return { head: head!, relation, tail };
}

/** The triplet over this piece's words, if each of its slots starts and ends where a word does. */
export function toWords({ spans }: Piece, { relation, head, tail }: TripletSpans): WordTriplet | undefined {
  const [first, second, third] = [relation, head, tail].map((span) => {
    if (!span) return NO_WORDS;
    const words = wordsUnder(spans, span);
    return spans[words[0]]?.[0] === span[0] && spans[words[1] - 1]?.[1] === span[1] ? words : undefined;
  });
  return first && second && third ? [first, second, third] : undefined;
}

/** Batches of similar length, so that little is padding and one native run stays short. */
export function batchesByLength<Item>(
  items: readonly Item[],
  piece: (item: Item) => Pick<Piece, "words">,
  maxWords: number,
): Item[][] {
  const size = (item: Item): number => piece(item).words.length + 2;
  const batches: Item[][] = [];
  for (const item of items.toSorted((a, b) => size(a) - size(b))) {
    const last = batches.at(-1);
    if (last && (last.length + 1) * size(item) <= maxWords) last.push(item);
    else batches.push([item]);
  }
  return batches;
}
