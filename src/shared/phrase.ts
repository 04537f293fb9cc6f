import { z } from "zod";
import type { Span } from "./span.ts";
import { joinWords } from "./words.ts";

export const Offset = z.int().nonnegative();

export const SpanBounds: z.ZodType<Span, Span> = z
  .tuple([Offset, Offset])
  .refine(([start, end]) => start < end, "a span must end after it starts");

/** Spans of one document. Stored spans are in order and do not touch. */
export const Spans = z.array(SpanBounds);

/**
 * Words of a document. Several spans make a discontinuous phrase, whose text joins them as `joinWords` does.
 * An implied word has text and no spans; an empty tail has neither.
 */
export const Phrase = z.object({ text: z.string(), spans: Spans });
export type Phrase = z.infer<typeof Phrase>;

/** Equal for the same spans, and so the identity of a mention within its document. */
export function spansKey(spans: readonly Span[]): string {
  // Most phrases have one span, and joining nested lists is several times slower.
  return spans.length === 1 ? `${spans[0]![0]},${spans[0]![1]}` : spans.join(";");
}

/** Sorts spans and unites those that touch or overlap. */
export function tidySpans(spans: readonly Span[]): Span[] {
  if (spans.length < 2) return [...spans];
  const tidy: Span[] = [];
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = tidy.at(-1);
    if (last && start <= last[1]) tidy[tidy.length - 1] = [last[0], Math.max(last[1], end)];
    else tidy.push([start, end]);
  }
  return tidy;
}

/** The phrase at `spans`, given the document's text from offset `start` on. */
export function phraseAt(source: { readonly text: string; readonly start: number }, spans: readonly Span[]): Phrase {
  const tidy = tidySpans(spans);
  const pieces = tidy.map(([from, to]) => source.text.slice(from - source.start, to - source.start));
  return { text: joinWords(pieces), spans: tidy };
}

/** How many code units two sets of spans have in common. */
export function overlap(some: readonly Span[], others: readonly Span[]): number {
  let shared = 0;
  for (const [start, end] of some) {
    for (const [otherStart, otherEnd] of others) {
      shared += Math.max(0, Math.min(end, otherEnd) - Math.max(start, otherStart));
    }
  }
  return shared;
}

/** The smallest range that holds all the spans. */
export function extentOf(spans: readonly Span[]): Span {
  return spans.reduce<Span>(
    (extent, [start, end]) => [Math.min(extent[0], start), Math.max(extent[1], end)],
    [Infinity, 0],
  );
}
