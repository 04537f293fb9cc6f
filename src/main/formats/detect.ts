import type { ImportFormat } from "../../shared/formats.ts";
import { parseLiteral } from "./annotations/python-literal.ts";
import { findWords } from "./find-words.ts";
import { badInput, extensionOf, type Input } from "./input.ts";
import { isObject, type JsonObject, jsonRecords, objectsAmong, peek } from "./json-records.ts";
import { columnsAmong, holdTriplets } from "./tables/columns.ts";

const BY_EXTENSION: Readonly<Record<string, ImportFormat>> = {
  ".md": "markdown",
  ".markdown": "markdown",
  ".html": "html",
  ".htm": "html",
  ".xhtml": "html",
  ".pdf": "pdf",
  ".docx": "docx",
  ".xlsx": "xlsx",
  ".csv": "csv",
  ".ann": "brat",
};

const JSON_EXTENSIONS = new Set([".json", ".jsonl", ".ndjson"]);

/** Reading these as prose would turn their markup into sentences. */
const UNREAD_EXTENSIONS = /^\.(xml|rtf|doc|xls|od[ts]|ttl|epub|pptx?|gz)$/;

/** Whether a file in a folder is taken. */
export function hasKnownExtension(input: Input): boolean {
  const extension = extensionOf(input);
  return extension in BY_EXTENSION || JSON_EXTENSIONS.has(extension) || /^\.(te?xt|tsv)$/.test(extension);
}

/** An object whose first value is a list of instances. */
const FEWREL =
  /^\{\s*"(?!triplets")(?:[^"\\]|\\.)*"\s*:\s*\[\s*(?:\]\s*,\s*"(?:[^"\\]|\\.)*"\s*:\s*\[\s*)*\{\s*"(?:tokens|h|t)"\s*:\s*\[/;

/** The extension decides where it can, and else the start of the content. The input must be one that can be reread. */
export async function detectFormat(input: Input): Promise<ImportFormat> {
  const extension = extensionOf(input);
  if (UNREAD_EXTENSIONS.test(extension)) {
    throw badInput(input, `Tercet does not read ${extension} files. Save it as .txt, .docx, .xlsx or .csv.`);
  }
  if (BY_EXTENSION[extension]) return BY_EXTENSION[extension];
  const { head } = await peek(input);
  if (FEWREL.test(head)) return "fewrel";
  if (JSON_EXTENSIONS.has(extension) || /^(\[\s*)?\{\s*["']/.test(head)) return formatOfRecords(input);
  if (/^\d+\s+"?.*<e[12]>/.test(head)) return "semeval";
  if (isCarb(head)) return "carb";
  if (extension === ".tsv" || isTableHeader(head)) return "csv";
  return /^<(!doctype html|html)/i.test(head) ? "html" : "text";
}

function firstLineOf(head: string): string {
  return /.*/.exec(head)![0];
}

/** There is no header, and the words of the last columns come from the sentence in the first. */
function isCarb(head: string): boolean {
  const [sentence = "", ...fields] = firstLineOf(head).trim().split("\t");
  const words = fields.flatMap((field) => field.split(" "));
  return fields.length >= 2 && 2 * words.filter((word) => findWords(sentence, word).length > 0).length > words.length;
}

/** For a table without its extension, as from a pipe. */
function isTableHeader(head: string): boolean {
  const cells = firstLineOf(head)
    .split(/[,;\t]/)
    .map((cell) => cell.replaceAll('"', ""));
  const columns = columnsAmong(cells);
  return (
    holdTriplets(columns) ||
    (cells.length > 1 && columns.text !== undefined && !cells.some((cell) => cell.includes(" ")))
  );
}

async function formatOfRecords(input: Input): Promise<ImportFormat> {
  for await (const records of jsonRecords(input)) {
    if (records.length === 0) continue;
    const objects = objectsAmong(records, parseLiteral);
    if (objects.some((record) => "labels" in firstOf(record.label))) {
      throw badInput(
        input,
        "this is Label Studio's JSON-MIN, which has no relations. Export the project as JSON instead.",
      );
    }
    // The first records may have no annotations yet.
    const format = objects.values().map(formatOfRecord).find(Boolean);
    return (
      format ?? (objects.length === 0 || objects.some(({ text }) => typeof text === "string") ? "jsonl" : "json-rows")
    );
  }
  return "jsonl";
}

function firstOf(list: unknown): JsonObject {
  return Array.isArray(list) && isObject(list[0]) ? list[0] : {};
}

function formatOfRecord(record: JsonObject): ImportFormat | undefined {
  const has = (...keys: string[]): boolean => keys.some((key) => record[key] !== undefined && record[key] !== null);
  if (has("vertexSet")) return "docred";
  if (has("subj_start")) return "tacred";
  if (isObject(record.h) && isObject(record.t)) return "opennre";
  if ("tokens" in firstOf(record.triplets)) return "relationprompt";
  if (has("textSha256") || Object.keys(record).some((key) => /^(triplets|mentions)$/i.test(key))) return "jsonl";
  if (!has("text") && isObject(record.data)) return "label-studio";
  if (!has("text") && has("tokens") && has("entities", "tags", "relations")) return "spert";
  if (has("_input_hash") || "start" in firstOf(record.spans) || "start" in firstOf(record.tokens)) return "prodigy";
  if (has("text") && has("entities") && has("relations")) return "doccano";
  if ("start_offset" in firstOf(record.entities) || (Array.isArray(record.label) && Array.isArray(record.label[0])))
    return "doccano";
  return holdTriplets(columnsAmong(Object.keys(record))) ? "json-rows" : undefined;
}
