import { oc, type } from "@orpc/contract";
import { z } from "zod";
import { Status } from "../decision.ts";
import type { DocumentHeader } from "../document.ts";
import { Filter } from "../filter.ts";
import { EXPORT_FORMATS, IMPORT_FORMATS, type ImportFormat, keysOf, OFFSET_UNITS, type Split } from "../formats.ts";
import type { Progress } from "../progress.ts";
import type { Sentence } from "../sentence.ts";
import { job } from "./job.ts";
import { type Page, Paging, type Update } from "./views.ts";

export const Source = z.discriminatedUnion("kind", [
  /** A file or a folder. */
  z.object({ kind: z.literal("path"), path: z.string().min(1) }),
  /** A file dropped on a browser, which has no path. `inFolder` is its path within a folder that was dropped. */
  z.object({ kind: z.literal("file"), file: z.file(), inFolder: z.string().optional() }),
  z.object({ kind: z.literal("pasted"), text: z.string() }),
  z.object({ kind: z.literal("sample") }),
]);
export type Source = z.infer<typeof Source>;

export const ImportOptions = z.object({
  /** Without it, each file's format is detected. */
  format: z.enum(keysOf(IMPORT_FORMATS)).optional(),
  /** Of tables. */
  textColumn: z.string().optional(),
  /** Of doccano files. */
  offsets: z.enum(keysOf(OFFSET_UNITS)).optional(),
  /** Overrules what the format says. A sentence with a suggestion is never made reviewed. */
  reviewed: z.boolean().optional(),
  /** Leaves out and reports a record that cannot be read, instead of failing the import. */
  skipFaulty: z.boolean().optional(),
});
export type ImportOptions = z.infer<typeof ImportOptions>;

/** What a reader has to say, in words for the user. */
export interface Remarks {
  /** How the files were understood. */
  readonly notes: string[];
  /** What was left out or repaired, by file and record. Only the first 10,000 are listed. */
  readonly problems: string[];
  readonly problemCount: number;
}

export interface ImportCounts {
  readonly documents: number;
  readonly sentences: number;
  readonly triplets: number;
}

export interface ImportReport extends ImportCounts, Remarks {
  /** Documents that the project had already, and that gained annotations. */
  readonly updated: number;
  /** Documents that the project had already, with all that the files say about them. */
  readonly duplicates: number;
  /** Records left out because they have no text. */
  readonly blank: number;
  /** Synthetic examples, which join the project's examples instead of its documents. */
  readonly examples: number;
  /** Labels and entity types that are new to the project. */
  readonly labels: number;
  readonly types: number;
  /** The key of the first new sentence, or else of the first that changed. */
  readonly first?: string;
}

export interface FilePreview {
  readonly name: string;
  readonly format?: ImportFormat;
  /** Why it cannot be imported. */
  readonly fault?: string;
}

export interface ImportPreview extends ImportCounts, Remarks {
  /** Those that were looked at. */
  readonly files: FilePreview[];
  readonly fileCount: number;
  /** False if the counts are of the first part only. */
  readonly isWhole: boolean;
  readonly suggested: number;
  readonly reviewed: number;
  readonly labels: string[];
  readonly samples: Sentence[];
  /** What `textColumn` can be, and what it is now. */
  readonly columns: string[];
  readonly textColumn?: string;
}

export const SplitOptions = z.object({
  /** Of the sentences, for train, dev and test. They need not add up to anything. */
  shares: z
    .tuple([z.number().positive(), z.number().nonnegative(), z.number().nonnegative()])
    .refine(([, dev, test]) => dev + test > 0, "dev or test needs a share"),
  seed: z.int(),
  /** A key of the metadata. Documents with the same value stay together. */
  by: z.string().optional(),
  /** Leaves out of dev and test the sentences that an earlier split has too. */
  dropRepeats: z.boolean().optional(),
});
export type SplitOptions = z.infer<typeof SplitOptions>;

export const ExportOptions = z.object({
  format: z.enum(keysOf(EXPORT_FORMATS)),
  /** Of the triplets and mentions that leave. Only accepted ones by default. */
  statuses: z.array(Status).min(1).optional(),
  filter: Filter.optional(),
  split: SplitOptions.optional(),
  /** Adds the kept synthetic examples, to train if there are splits. Of the filter, only the label applies to them. */
  examples: z.boolean().optional(),
  /** For a dataset's card, such as "cc-by-4.0". */
  licence: z.string().optional(),
});
export type ExportOptions = z.infer<typeof ExportOptions>;

export interface ExportCounts {
  readonly documents: number;
  readonly triplets: number;
}

export interface ExportReport extends ExportCounts {
  /** What the format cannot hold, and how often that occurs. */
  readonly losses: { readonly what: string; readonly count: number }[];
  readonly splits?: (ExportCounts & { readonly split: Split; readonly sentences: number })[];
  /** Sentences of dev and test that an earlier split has too. */
  readonly repeats?: { readonly count: number; readonly examples: string[] };
  /** The files and folders that it makes, side by side. */
  readonly names: string[];
}

/** Text to append to a file, whose path has forward slashes and starts with one of the report's `names`. */
export interface ExportPiece {
  readonly file: string;
  readonly text: string;
}

export interface ExportBatch extends Progress {
  readonly pieces: ExportPiece[];
}

export interface DocumentView extends DocumentHeader {
  /** The key of its first sentence. */
  readonly first: string;
  readonly sentences: number;
  readonly reviewed: number;
}

const ImportRequest = ImportOptions.extend({ sources: z.array(Source).min(1) });
export type ImportRequest = z.infer<typeof ImportRequest>;

/** `name` is that of the main file or folder. */
const NamedExport = ExportOptions.extend({ name: z.string().min(1) });
export type NamedExport = z.infer<typeof NamedExport>;

export const documents = {
  /** Reads the first part of some files and writes nothing. It needs no project. */
  preview: oc.input(ImportRequest).output(type<ImportPreview>()),
  /** One undoable step that happens wholly or not at all. */
  import: oc.input(ImportRequest).output(job<ImportReport>()),
  /** What an export would hold and lose. It writes nothing. */
  planExport: oc.input(NamedExport).output(type<ExportReport>()),
  /** Fails with "file-exists" unless `replace` covers it: "named" covers `path`, but no file beside it. */
  export: oc
    .input(ExportOptions.extend({ path: z.string().min(1), replace: z.enum(["named", "all"]).optional() }))
    .output(job<ExportReport>()),
  /** The same content in pieces, for a browser to save. */
  download: oc.input(NamedExport).output(type<AsyncIteratorObject<ExportBatch, ExportReport, void>>()),
  /** `name` keeps the documents whose name contains it. */
  list: oc.input(Paging.extend({ name: z.string().optional() })).output(type<Page<DocumentView>>()),
  /** Erases a document for good, and with it the undo history, the backups and the project's extractor versions. */
  purge: oc.input(z.object({ document: z.string() })).output(job<Update>()),
};
