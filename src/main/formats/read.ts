import { extname } from "node:path";
import type { ImportFormat } from "../../shared/contract/documents.ts";
import type { AnnotatedDocument } from "../../shared/document.ts";
import { TercetError } from "../../shared/error.ts";
import { MAX_SENTENCE_LENGTH } from "../../shared/sentence.ts";
import { trimmed } from "../text/sentences.ts";
import { badLine, type Input, type Line, readLines } from "./input.ts";
import { jsonlReader } from "./jsonl-reader.ts";
import { findSentences, MAX_DOCUMENT_LENGTH, plainDocument } from "./plain-document.ts";

const JSONL_EXTENSIONS = new Set([".jsonl", ".ndjson", ".json"]);

/** Reading these as prose would turn their markup into sentences. */
const OTHER_EXTENSIONS = /^\.(csv|tsv|html?|xml|rtf|pdf|docx?|xlsx?|odt|ann)$/;

/**
 * The documents of an input, in batches that hold whatever has arrived. A blank line is a blank document in the
 * format `lines`, and nothing in `jsonl`. Without a format, the extension and the first line decide.
 */
export async function* readDocuments(
  input: Input,
  format: ImportFormat | undefined,
  signal?: AbortSignal,
): AsyncGenerator<AnnotatedDocument[]> {
  format ??= formatByExtension(input);
  const readRecord = jsonlReader(input, signal);
  const pieces: string[] = [];
  let length = 0;
  for await (const lines of readLines(input)) {
    const filled = lines.filter((line) => line.text.trim());
    if (filled[0]) format ??= /^\s*\{\s*"/.test(filled[0].text) ? "jsonl" : "text";
    if (format === "lines") {
      yield lines.map((line) => lineDocument(input, line));
    } else if (format === "jsonl") {
      yield await Array.fromAsync(filled, readRecord);
    } else {
      pieces.push(lines.map((line) => line.text + line.end).join(""));
      length += pieces.at(-1)!.length;
      if (length > MAX_DOCUMENT_LENGTH) {
        const cause = `has more than ${MAX_DOCUMENT_LENGTH.toLocaleString("en")} characters`;
        throw new TercetError("bad-input", `${input.place} ${cause}. Split it, or read it as one document per line.`);
      }
    }
  }
  if (format === "text" && pieces.some((piece) => piece.trim())) {
    const text = pieces.join("");
    yield [plainDocument(input.name, text, await findSentences(text, signal))];
  }
}

export function emptyInput(input: Input): TercetError {
  return new TercetError("bad-input", `${input.place} is empty: it holds no text.`);
}

function formatByExtension(input: Input): ImportFormat | undefined {
  const extension = extname(input.name).toLowerCase();
  if (OTHER_EXTENSIONS.test(extension)) {
    const advice = "Save it as plain text (.txt) or as Tercet's JSONL.";
    throw new TercetError("bad-input", `${input.place}: Tercet does not read ${extension} files. ${advice}`);
  }
  return JSONL_EXTENSIONS.has(extension) ? "jsonl" : undefined;
}

function lineDocument(input: Input, { number, text }: Line): AnnotatedDocument {
  if (text.length > MAX_SENTENCE_LENGTH) {
    throw badLine(input, number, `a sentence can have at most ${MAX_SENTENCE_LENGTH.toLocaleString("en")} characters.`);
  }
  return plainDocument(`${input.name}:${number}`, text, trimmed(text, [0, text.length]));
}
