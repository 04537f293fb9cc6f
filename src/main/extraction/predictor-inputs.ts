// The predictor's view of a batch of pieces, and of the steps taken on them, as tensors.
// A position is a word's index plus PSEUDO_WORDS. An action is a cell of the positions × positions
// grid: a span's first and last position. Cell (0, 0) is stop, and (1, 1) is NO_WORDS.
import { MASKED } from "../nn/layers.ts";
import type { Feeds } from "../nn/program.ts";
import type { Piece } from "./pieces.ts";
import { paddedWords, PSEUDO_WORDS } from "./word-features.ts";
import {
  type Draft,
  EMPTY_DRAFT,
  HEAD,
  lengthOf,
  NO_WORDS,
  RELATION,
  type WordSpan,
  type WordTriplet,
} from "./word-triplet.ts";

/** A state at which the predictor fills the draft's first missing slot, or stops. */
export interface Step {
  /** Index in the batch. */
  readonly piece: number;
  readonly earlier: readonly WordTriplet[];
  readonly draft: Draft;
}

export const STOP = 0;

/** Distances 0, 1, 2, 3, 4-5, 6-8, 9-13, 14-21 and beyond. */
const DISTANCE_STEPS = [1, 2, 3, 4, 6, 9, 14, 22];
const distanceBuckets = Uint8Array.from(
  { length: 256 },
  (_, far) => DISTANCE_STEPS.findLastIndex((at) => at <= far) + 1,
);
const FARTHEST = DISTANCE_STEPS.length;
/** Buckets of a signed distance, and one for pairs with a pseudo-word. */
export const PAIR_BUCKETS = 2 * FARTHEST + 2;

/** The spans that a step knows: the draft's three and the previous triplet's. */
export const KNOWN_SPANS = 6;
// A word's place relative to a known span: six distances before it, six after it, or one of these.
const SIDE = 6;
const [FIRST, LAST, INSIDE, WORDLESS] = [2 * SIDE, 2 * SIDE + 1, 2 * SIDE + 2, 2 * SIDE + 3];
const PLACES = WORDLESS + 1;
const COVERAGE = KNOWN_SPANS * PLACES;
const COUNT = COVERAGE + 3 * 2;
const COUNTS = 6;
export const MARKS = COUNT + COUNTS;

function positionsOf(span: WordSpan): [first: number, last: number] {
  return lengthOf(span) === 0 ? [1, 1] : [span[0] + PSEUDO_WORDS, span[1] + PSEUDO_WORDS - 1];
}

export function toAction(span: WordSpan, positions: number): number {
  const [first, last] = positionsOf(span);
  return first * positions + last;
}

export function toSpan(action: number, positions: number): WordSpan {
  const first = Math.floor(action / positions);
  return first < PSEUDO_WORDS ? NO_WORDS : [first - PSEUDO_WORDS, (action % positions) - PSEUDO_WORDS + 1];
}

export function pieceFeeds(pieces: readonly Piece[]): Feeds {
  const size = paddedWords(pieces);
  const pairs = new Int32Array(size * size).map((_, cell) => {
    const [from, to] = [Math.floor(cell / size), cell % size];
    if (from < PSEUDO_WORDS || to < PSEUDO_WORDS) return PAIR_BUCKETS - 1;
    return FARTHEST + Math.sign(to - from) * distanceBuckets[Math.abs(to - from)]!;
  });
  const present = new Float32Array(pieces.length * size);
  const allowed = new Float32Array(pieces.length * 3 * size * size).fill(MASKED);
  for (const [index, piece] of pieces.entries()) {
    const end = paddedWords([piece]);
    present.fill(1, index * size, index * size + end);
    for (let slot = 0; slot < 3; slot++) {
      const grid = allowed.subarray((index * 3 + slot) * size * size);
      for (let first = PSEUDO_WORDS; first < end; first++) grid.fill(0, first * size + first, first * size + end);
      if (slot === RELATION) grid[STOP] = 0;
      if (slot !== HEAD) grid[toAction(NO_WORDS, size)] = 0;
    }
  }
  return {
    pairBuckets: { shape: [size, size], data: pairs },
    present: { shape: [pieces.length, size, 1], data: present },
    allowed: { shape: [pieces.length, 3, size, size], data: allowed },
  };
}

function placeOf(position: number, first: number, last: number): number {
  if (first < PSEUDO_WORDS) return WORDLESS;
  if (position < PSEUDO_WORDS) return INSIDE;
  if (position < first) return Math.min(distanceBuckets[first - position]!, SIDE) - 1;
  if (position > last) return SIDE + Math.min(distanceBuckets[position - last]!, SIDE) - 1;
  return position === first ? FIRST : position === last ? LAST : INSIDE;
}

/** Sets a step's marks, [positions, MARKS]: places by the known spans, coverage by each slot, triplets so far. */
function mark(marks: Uint8Array, known: Draft, earlier: readonly WordTriplet[], positions: number): void {
  for (const [index, span] of known.entries()) {
    if (!span) continue;
    const [first, last] = positionsOf(span);
    for (let at = 0; at < positions; at++) marks[at * MARKS + index * PLACES + placeOf(at, first, last)] = 1;
  }
  for (const triplet of earlier) {
    for (const [slot, span] of triplet.entries()) {
      const [first, last] = positionsOf(span);
      for (let at = first; at <= last; at++) {
        const once = at * MARKS + COVERAGE + 2 * slot;
        marks[once + marks[once]!] = 1;
      }
    }
  }
  for (let at = 0; at < positions; at++) marks[at * MARKS + COUNT + Math.min(earlier.length, COUNTS - 1)] = 1;
}

export function stepFeeds(steps: readonly Step[], positions: number): Feeds {
  const grids = new Int32Array(steps.length);
  const ends = new Int32Array(steps.length * 2 * KNOWN_SPANS);
  const marks = new Uint8Array(steps.length * positions * MARKS);
  for (const [index, { piece, earlier, draft }] of steps.entries()) {
    const known = [...draft, ...(earlier.at(-1) ?? EMPTY_DRAFT)];
    grids[index] = piece * 3 + draft.indexOf(undefined);
    for (const [each, span] of known.entries()) {
      const [first, last] = span ? positionsOf(span) : [0, 0];
      ends[2 * (index * KNOWN_SPANS + each)] = piece * positions + first;
      ends[2 * (index * KNOWN_SPANS + each) + 1] = piece * positions + last;
    }
    mark(marks.subarray(index * positions * MARKS), known, earlier, positions);
  }
  return {
    grids: { shape: [steps.length], data: grids },
    knownEnds: { shape: [steps.length, 2 * KNOWN_SPANS], data: ends },
    marks: { shape: [steps.length, positions, MARKS], data: marks },
  };
}
