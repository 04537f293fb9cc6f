import type { AnnotatedDocument } from "../../shared/document.ts";
import { TercetError } from "../../shared/error.ts";
import type { ImportFormat } from "../../shared/formats.ts";
import { detectFormat } from "./detect.ts";
import { badInput, type Input, rereadable } from "./input.ts";
import { readPlainText, readSentenceLines } from "./prose/text.ts";
import { type Reader, type Reading, RemarkLog } from "./reading.ts";

/** Each is loaded with its parser when a file first needs it. */
const READERS: Record<Exclude<ImportFormat, "labels">, () => Promise<{ read: Reader }>> = {
  text: () => Promise.resolve({ read: readPlainText }),
  lines: () => Promise.resolve({ read: readSentenceLines }),
  markdown: () => import("./prose/markdown.ts"),
  html: () => import("./prose/html.ts"),
  pdf: () => import("./prose/pdf.ts"),
  docx: () => import("./prose/docx.ts"),
  csv: () => import("./tables/csv.ts"),
  xlsx: () => import("./tables/xlsx.ts"),
  "json-rows": () => import("./tables/json-rows.ts"),
  jsonl: () => import("./jsonl-reader.ts"),
  "label-studio": () => import("./annotations/label-studio-reader.ts"),
  doccano: () => import("./annotations/doccano.ts"),
  prodigy: () => import("./annotations/prodigy.ts"),
  brat: () => import("./annotations/brat-reader.ts"),
  fewrel: () => import("./annotations/fewrel.ts"),
  tacred: () => import("./annotations/tacred.ts"),
  opennre: () => import("./annotations/opennre.ts"),
  spert: () => import("./annotations/spert.ts"),
  docred: () => import("./annotations/docred.ts"),
  relationprompt: () => import("./annotations/relationprompt.ts"),
  semeval: () => import("./annotations/semeval.ts"),
  carb: () => import("./annotations/carb.ts"),
};

/** Importing a module again takes as long as reading a small file. */
const loadedReaders: Partial<Record<ImportFormat, Reader>> = {};

/** Settles the format of an input, and gives its documents in batches that hold whatever has arrived. */
export async function openDocuments(reading: Reading): Promise<{ format: ImportFormat; batches: ReturnType<Reader> }> {
  const { options } = reading;
  const input = rereadable(reading.input);
  let format = options.format ?? (await detectFormat(input));
  input.release();
  if (format === "jsonl" && (options.textColumn ?? "text") !== "text") format = "json-rows";
  if (format === "labels") throw badInput(input, "it defines labels, and holds no documents.");
  const read = (loadedReaders[format] ??= (await READERS[format]()).read);
  return { format, batches: read({ ...reading, input }) };
}

/** For a command that only needs the documents. A blank line is a blank document in the format `lines`. */
export async function* readDocuments(
  input: Input,
  format: ImportFormat | undefined,
): AsyncGenerator<AnnotatedDocument[]> {
  const { batches } = await openDocuments({ input, options: { format }, log: new RemarkLog() });
  for await (const batch of batches) if (batch.length > 0) yield batch;
}

export function emptyInput(input: Input): TercetError {
  return new TercetError("bad-input", `${input.place} is empty: it holds no text.`);
}
