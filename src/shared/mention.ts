import { z } from "zod";
import { Origin, Signature, Status } from "./decision.ts";
import { Phrase } from "./phrase.ts";
import { Attributes, Name } from "./schema.ts";

/**
 * What is known about some spans of a document, which identify it. Every triplet whose head or tail has those spans
 * shares it, and it can stand outside any triplet. A head or tail about which nothing more is known needs none.
 */
export const Mention = Phrase.extend({
  type: Name.optional(),
  /** The id of its entity. */
  entity: z.string().optional(),
  attributes: Attributes.optional(),
  status: Status,
  origin: Origin,
  /** While its status is `suggested`, a newer extractor may replace it. Imported suggestions are data. */
  provisional: z.literal(true).optional(),
  /** The latest decision about it. */
  signature: Signature.optional(),
});
export type Mention = z.infer<typeof Mention>;
