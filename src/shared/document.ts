import { z } from "zod";
import type { Entity } from "./entity.ts";
import { Offset } from "./phrase.ts";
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
  /** The text is a dataset's tokens, joined by single spaces. */
  tokenised: z.literal(true).optional(),
  /** Where each page of a PDF starts. A page without text starts where the next does. */
  pageStarts: z.array(Offset).optional(),
});
export type DocumentHeader = z.infer<typeof DocumentHeader>;

/** A whole document, as import and export see it. */
export interface AnnotatedDocument {
  readonly header: DocumentHeader;
  /** None if the document is blank. */
  readonly sentences: readonly Sentence[];
  /** The entities of its mentions. */
  readonly entities: readonly Entity[];
  /** An export has cut it out of a longer document. */
  readonly isExcerpt?: boolean;
}

/** The page that holds an offset, from 1, if the document has pages. */
export function pageAt({ pageStarts }: Pick<DocumentHeader, "pageStarts">, offset: number): number | undefined {
  return pageStarts && pageStarts.findLastIndex((start) => start <= offset) + 1;
}
