import { z } from "zod";
import type { Entity } from "./entity.ts";
import type { Sentence } from "./sentence.ts";

/** Any JSON object. */
export const Metadata = z.record(z.string(), z.unknown());
export type Metadata = z.infer<typeof Metadata>;

/** A document without its text, which its sentences hold. */
export const DocumentHeader = z.object({
  /** A hash of name and text, and so the same in every project. */
  id: z.string().regex(/^[\w-]+$/),
  /** The file's name, or the `id` that it was imported with. */
  name: z.string(),
  metadata: Metadata.optional(),
  /** The text before the first sentence. */
  lead: z.string().optional(),
});
export type DocumentHeader = z.infer<typeof DocumentHeader>;

/** A whole document, as import and export see it. */
export interface AnnotatedDocument {
  readonly header: DocumentHeader;
  /** None if the document is blank. */
  readonly sentences: readonly Sentence[];
  /** The entities of its mentions. */
  readonly entities: readonly Entity[];
}
