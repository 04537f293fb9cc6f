import { oc, type } from "@orpc/contract";
import { z } from "zod";
import type { DocumentHeader } from "../document.ts";
import { job } from "./job.ts";
import { type Page, Paging, type Update } from "./views.ts";

export const ImportFormat = z.enum(["text", "lines", "jsonl"]);
export type ImportFormat = z.infer<typeof ImportFormat>;

export const Source = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("path"), path: z.string().min(1) }),
  /** A file dropped on a browser, which has no path. */
  z.object({ kind: z.literal("file"), file: z.file() }),
  z.object({ kind: z.literal("pasted"), text: z.string() }),
  z.object({ kind: z.literal("sample") }),
]);
export type Source = z.infer<typeof Source>;

export interface ImportReport {
  readonly documents: number;
  readonly sentences: number;
  readonly triplets: number;
  /** Documents left out because the project has them already. */
  readonly duplicates: number;
  /** Records left out because they have no text. */
  readonly blank: number;
  /** The key of the first new sentence. */
  readonly first?: string;
}

export const ExportOptions = z.object({
  format: z.enum(["jsonl"]),
  /** Leaves out suggested and rejected triplets and mentions. */
  acceptedOnly: z.boolean().optional(),
});
export type ExportOptions = z.infer<typeof ExportOptions>;

export interface ExportReport {
  readonly path: string;
  readonly documents: number;
  readonly triplets: number;
}

export interface DocumentView extends DocumentHeader {
  /** The key of its first sentence. */
  readonly first: string;
  readonly sentences: number;
  readonly reviewed: number;
}

export const documents = {
  /** One undoable step that happens wholly or not at all. Without `format`, each file's extension decides. */
  import: oc
    .input(z.object({ sources: z.array(Source).min(1), format: ImportFormat.optional() }))
    .output(job<ImportReport>()),
  /** Fails with "file-exists" unless `replace` is set. */
  export: oc
    .input(ExportOptions.extend({ path: z.string().min(1), replace: z.boolean().optional() }))
    .output(job<ExportReport>()),
  /** The same content in pieces, for a browser to save. */
  download: oc.input(ExportOptions).output(type<AsyncIteratorObject<string, void, void>>()),
  /** `name` keeps the documents whose name contains it. */
  list: oc.input(Paging.extend({ name: z.string().optional() })).output(type<Page<DocumentView>>()),
  /** Erases a document for good, and with it the undo history, the backups and the project's extractor versions. */
  purge: oc.input(z.object({ document: z.string() })).output(job<Update>()),
};
