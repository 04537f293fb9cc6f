import { z } from "zod";
import { Signature } from "./decision.ts";
import { Mention } from "./mention.ts";
import { Offset } from "./phrase.ts";
import { Submission } from "./team.ts";
import { Triplet } from "./triplet.ts";

export const MAX_SENTENCE_LENGTH = 100_000;

/**
 * A sentence with its annotations. Every offset counts UTF-16 code units from the start of the document.
 * A triplet or mention that reaches over several sentences belongs to the last of them.
 */
export const Sentence = z.object({
  /** The document's id. */
  document: z.string(),
  start: Offset,
  text: z.string(),
  /** The text between this sentence and the next, or the document's end. */
  gap: z.string(),
  triplets: z.array(Triplet),
  mentions: z.array(Mention),
  /** Present once the sentence is declared complete. An import may not know by whom. */
  reviewed: Signature.partial().optional(),
  note: z.string().optional(),
  flagged: z.literal(true).optional(),
  /** The stamp of the extractor that last made suggestions for it. */
  suggestedBy: z.string().optional(),
  /** Drawn for the blind audit: it gets no suggestions, and no extractor trains on it. */
  audit: z.literal(true).optional(),
  /** What each member of a team handed in, by work packages. */
  submissions: z.array(Submission).optional(),
});
export type Sentence = z.infer<typeof Sentence>;

/** Where the next sentence starts. */
export function endOfGap(sentence: Sentence): number {
  return sentence.start + sentence.text.length + sentence.gap.length;
}
