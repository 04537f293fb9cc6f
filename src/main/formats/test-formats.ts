import type { ImportOptions, Remarks } from "../../shared/contract/documents.ts";
import { Status } from "../../shared/decision.ts";
import type { AnnotatedDocument } from "../../shared/document.ts";
import { EXPORT_FORMATS, type ExportFormat, type ImportFormat } from "../../shared/formats.ts";
import { EMPTY_CATALOG } from "../project/state.ts";
import { withUsedNames } from "../project/used-names.ts";
import { gather } from "./gather.ts";
import { blobInput } from "./input.ts";
import type { DocumentRecord } from "./jsonl-record.ts";
import { merge } from "./merge.ts";
import { openDocuments } from "./read.ts";
import { RemarkLog } from "./reading.ts";
import { WRITERS } from "./write.ts";
import { type Output, Writing } from "./writing.ts";

/** By name. Anything but text and bytes is written as JSON. */
export type Files = Readonly<Record<string, unknown>>;

export interface Read extends Remarks {
  readonly formats: ImportFormat[];
  readonly documents: AnnotatedDocument[];
  /** Each triplet as "head|label or relation|tail". */
  readonly triplets: string[];
}

export function inputOf([name, content]: [string, unknown]): ReturnType<typeof blobInput> {
  const bytes = content instanceof Uint8Array ? new Uint8Array(content) : undefined;
  return blobInput(name, new Blob([bytes ?? (typeof content === "string" ? content : JSON.stringify(content))]));
}

/** Reads files without a project. The records of one document are put together. */
export async function readFiles(files: Files, options: ImportOptions = {}): Promise<Read> {
  const log = new RemarkLog();
  const formats: ImportFormat[] = [];
  const byId = new Map<string, AnnotatedDocument>();
  for (const file of (await gather(Object.entries(files).map(inputOf), options.format, log)).files) {
    const { format, batches } = await openDocuments({ ...file, options, log });
    formats.push(format);
    for (const document of (await Array.fromAsync(batches)).flat()) {
      const known = byId.get(document.header.id);
      byId.set(document.header.id, known ? merge(known, document).document : document);
    }
  }
  const documents = [...byId.values()];
  const triplets = documents
    .flatMap(({ sentences }) => sentences.flatMap((sentence) => sentence.triplets))
    .map(({ head, label, relation, tail }) => `${head.text}|${label ?? relation?.text}|${tail.text}`);
  return { ...log.remarks, formats, documents, triplets };
}

export interface Written {
  readonly files: Record<string, string>;
  /** The main file, or nothing for a folder. */
  readonly main: string;
  readonly losses: Record<string, number>;
}

/** Writes documents, or records of Tercet's JSONL, without a project. Every status is passed on. */
export async function writeFiles(
  format: ExportFormat,
  ...given: (AnnotatedDocument | DocumentRecord)[]
): Promise<Written> {
  const documents = await Array.fromAsync(given, async (item) =>
    "header" in item ? item : (await readFiles({ "a.jsonl": item })).documents[0]!,
  );
  const sentences = documents.flatMap((document) => document.sentences);
  const statuses = Status.options.filter((status) =>
    sentences.some(({ triplets }) => triplets.some((triplet) => triplet.status === status)),
  );
  const writing = new Writing("out", { format, statuses }, withUsedNames(EMPTY_CATALOG.schema, sentences));
  const writer = (await WRITERS[format]()).write(writing);
  const { extension = "", companion = "" } = EXPORT_FORMATS[format];
  const files: Record<string, string> = {};
  function put(outputs: Iterable<Output> | undefined, plain: string): void {
    for (const output of outputs ?? []) {
      const { file, text } = typeof output === "string" ? { file: plain, text: output } : output;
      files[file] = (files[file] ?? "") + text;
    }
  }
  for (const { header } of documents) writer.survey?.(header);
  const part = writer.open(undefined);
  if (extension) put([part.opening ?? ""], `out${extension}`);
  for (const document of documents) put(part.add(document), `out${extension}`);
  put(part.close?.(), `out${extension}`);
  put(writer.finish?.(), companion);
  return { files, main: files[`out${extension}`] ?? "", losses: Object.fromEntries(writing.losses) };
}
