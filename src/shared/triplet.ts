import { z } from "zod";
import { Decision, Origin, Status } from "./decision.ts";
import { Phrase, spansKey } from "./phrase.ts";
import { Attributes, Name } from "./schema.ts";
import type { Span } from "./span.ts";

/** The rule that suggested a triplet, and the ids of the triplets that made its premise hold. */
export const Inference = z.object({
  /** Only in the project that has the rule. */
  id: z.string().optional(),
  premise: z.string(),
  hypothesis: z.string(),
  sources: z.array(z.string()),
});

/** It has a relation, a label or both. The type and entity of its head and tail are on the mentions with those spans. */
export const Triplet = z.object({
  id: z.string(),
  head: Phrase,
  relation: Phrase.optional(),
  tail: Phrase,
  label: Name.optional(),
  status: Status,
  origin: Origin,
  confidence: z.number().min(0).max(1).optional(),
  /** The version of the extractor that suggested it. */
  extractor: z.string().optional(),
  rule: Inference.optional(),
  /** An undecided suggestion made in this project, which a newer extractor may replace. Imported ones are data. */
  provisional: z.literal(true).optional(),
  attributes: Attributes.optional(),
  /** Oldest first. */
  history: z.array(Decision).optional(),
});
export type Triplet = z.infer<typeof Triplet>;

export type TripletPhrases = Pick<Triplet, "head" | "relation" | "tail">;

/** Equal for the same words of a document. A phrase without spans, such as an implied word, is known by its text. */
export function phraseKey({ spans, text }: Phrase): string {
  return spans.length > 0 ? spansKey(spans) : JSON.stringify(text);
}

/** Equal for triplets made of the same words of a document, whatever their labels. */
export function wordsKey({ head, relation, tail }: TripletPhrases): string {
  return JSON.stringify([phraseKey(head), relation && phraseKey(relation), phraseKey(tail)]);
}

export function spansOf({ head, relation, tail }: TripletPhrases): Span[] {
  return [...head.spans, ...(relation?.spans ?? []), ...tail.spans];
}
