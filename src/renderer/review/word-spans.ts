import { tidySpans } from "../../shared/phrase.ts";
import type { Span } from "../../shared/span.ts";
import { splitWords } from "../../shared/words.ts";

/** A stretch of a document's text. Every span here counts from the start of the document. */
export interface Passage {
  readonly text: string;
  readonly start: number;
}

/** Selected words: the run from `anchor` to `focus`, and the pieces kept before it for a discontinuous phrase. */
export interface Selection {
  readonly kept: readonly Span[];
  readonly anchor: Span;
  readonly focus: Span;
}

export function wordsOf({ text, start }: Passage): Span[] {
  return splitWords(text).map(([from, to]) => [from + start, to + start]);
}

export function overlaps(a: Span, b: Span): boolean {
  return a[0] < b[1] && b[0] < a[1];
}

export function touches({ text, start }: Passage, spans: readonly Span[]): boolean {
  return spans.some((span) => overlaps(span, [start, start + text.length]));
}

/** The smallest span that holds all of these. */
export function hull(spans: readonly Span[]): Span {
  return [Math.min(...spans.map(([start]) => start)), Math.max(...spans.map(([, end]) => end))];
}

export function selectedSpans({ kept, anchor, focus }: Selection): Span[] {
  return tidySpans([...kept, hull([anchor, focus])]);
}

/** Selects exactly these spans, so that extending moves their last boundary. */
export function selectionOf(words: readonly Span[], spans: readonly Span[]): Selection {
  const last = spans.at(-1)!;
  const inside = words.filter((word) => overlaps(word, last));
  const [firstWord, lastWord] = [inside[0] ?? last, inside.at(-1) ?? last];
  return {
    kept: spans.slice(0, -1),
    anchor: [last[0], Math.min(firstWord[1], last[1])],
    focus: [Math.max(lastWord[0], last[0]), last[1]],
  };
}

/** Moves to the word beside the selection or, with `extend`, takes one word in or gives one up. */
export function moveSelection(words: readonly Span[], selection: Selection, step: 1 | -1, extend: boolean): Selection {
  const from = extend ? selection.focus : hull([selection.anchor, selection.focus]);
  const word = step > 0 ? words.find(([start]) => start >= from[1]) : words.findLast(([, end]) => end <= from[0]);
  const focus = word ?? (extend ? selection.focus : words.at(step > 0 ? -1 : 0)!);
  return { kept: selection.kept, anchor: extend ? selection.anchor : focus, focus };
}

/** Moves a phrase's first or last boundary by one word. Nothing if no word is there, or if none would be left. */
export function moveBoundary(
  words: readonly Span[],
  spans: readonly Span[],
  edge: "start" | "end",
  step: 1 | -1,
): Span[] | undefined {
  const index = edge === "start" ? 0 : spans.length - 1;
  const [start, end] = spans[index]!;
  const stops = words.map((word) => word[edge === "start" ? 0 : 1]);
  const at = edge === "start" ? start : end;
  const stop = step > 0 ? stops.find((offset) => offset > at) : stops.findLast((offset) => offset < at);
  if (stop === undefined) return undefined;
  const moved: Span = edge === "start" ? [stop, end] : [start, stop];
  if (moved[0] < moved[1]) return spans.with(index, moved);
  return spans.length > 1 ? spans.toSpliced(index, 1) : undefined;
}

/** The words between two phrases, whichever comes first. */
export function wordsBetween(words: readonly Span[], a: readonly Span[], b: readonly Span[]): Span | undefined {
  const [first, second] = [hull(a), hull(b)].toSorted((x, y) => x[0] - y[0]) as [Span, Span];
  const between = words.filter(([start, end]) => start >= first[1] && end <= second[0]);
  return between.length > 0 ? hull(between) : undefined;
}
