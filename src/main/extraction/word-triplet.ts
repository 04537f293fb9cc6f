/** A half-open range of a piece's words. */
export type WordSpan = readonly [start: number, end: number];

/** The span of an implied relation or an empty tail. */
export const NO_WORDS: WordSpan = [0, 0];

/** Slots in the order in which the predictor fills them. */
export type WordTriplet = readonly [relation: WordSpan, head: WordSpan, tail: WordSpan];
export const [RELATION, HEAD, TAIL] = [0, 1, 2] as const;

/** A triplet whose missing slots are still to be chosen. */
export type Draft = readonly (WordSpan | undefined)[];
export const EMPTY_DRAFT: Draft = [undefined, undefined, undefined];

export function lengthOf(span: WordSpan): number {
  return span[1] - span[0];
}

export function sharedWords(a: WordSpan, b: WordSpan): number {
  return Math.max(0, Math.min(a[1], b[1]) - Math.max(a[0], b[0]));
}

export function isSameSpan(a: WordSpan, b: WordSpan): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

export function keyOf(triplet: Draft): string {
  return triplet.join(" ");
}

/** The word that places a triplet in its sentence: the first of its relation, or of its head if that is implied. */
export function anchorOf([relation, head]: WordTriplet): number {
  return (lengthOf(relation) > 0 ? relation : head)[0];
}

export function byPosition(a: WordTriplet, b: WordTriplet): number {
  return anchorOf(a) - anchorOf(b) || a[HEAD][0] - b[HEAD][0] || a[TAIL][0] - b[TAIL][0];
}

/** F1 over words, slot by slot, from 0 to 1. Triplets whose relations share nothing score 0. */
export function similarity(a: WordTriplet, b: WordTriplet): number {
  const implied = lengthOf(a[RELATION]) === 0 && lengthOf(b[RELATION]) === 0 ? 1 : 0;
  let shared = sharedWords(a[RELATION], b[RELATION]) + implied;
  if (shared === 0) return 0;
  shared += sharedWords(a[HEAD], b[HEAD]) + sharedWords(a[TAIL], b[TAIL]);
  let total = 2 * implied;
  for (let slot = 0; slot < 3; slot++) total += lengthOf(a[slot]!) + lengthOf(b[slot]!);
  return (2 * shared) / total;
}
