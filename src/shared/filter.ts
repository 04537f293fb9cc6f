import { z } from "zod";
import { Origin, Status } from "./decision.ts";
import { AttributeValue } from "./schema.ts";

/**
 * Every given condition must hold. A sentence passes the conditions on triplets if one of its triplets passes them all.
 * Text is compared without regard to case, accents or the kind of white space.
 */
export const Filter = z.object({
  /** Occurs in the sentence. */
  text: z.string().optional(),
  /** A document's id. */
  document: z.string().optional(),
  /** The document's metadata has this key and, if given, this value. */
  metadata: z.object({ key: z.string(), value: z.string().optional() }).optional(),
  reviewed: z.boolean().optional(),
  /** Has a flag or a note. */
  flagged: z.boolean().optional(),
  /** Drawn for the blind audit. */
  audit: z.boolean().optional(),
  /** Annotators disagree on it. */
  disputed: z.boolean().optional(),
  /** Contains a term of the term list. */
  hasTerm: z.boolean().optional(),
  /** Mentions the entity with this id. */
  entity: z.string().optional(),

  status: z.array(Status).optional(),
  origin: z.array(Origin).optional(),
  /** Null asks for triplets without a label. */
  label: z.string().nullable().optional(),
  /** The whole phrase. */
  relation: z.string().optional(),
  head: z.string().optional(),
  tail: z.string().optional(),
  /** Both bounds are included. Triplets without a confidence do not pass. */
  confidence: z.tuple([z.number(), z.number()]).optional(),
  attribute: z.object({ name: z.string(), value: AttributeValue.optional() }).optional(),
});
export type Filter = z.infer<typeof Filter>;
