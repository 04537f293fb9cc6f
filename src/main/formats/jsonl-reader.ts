import { z } from "zod";
import type { AnnotatedDocument } from "../../shared/document.ts";
import { messageOf } from "../../shared/error.ts";
import { idOf } from "../text/ids.ts";
import { badLine, type Input, type Line } from "./input.ts";
import { documentOf, RecordFault } from "./jsonl-document.ts";
import { DocumentRecord } from "./jsonl-record.ts";

const MAX_NESTING = 64;

/** Gives a function that reads the lines of one input, in order. */
export function jsonlReader(input: Input, signal?: AbortSignal): (line: Line) => Promise<AnnotatedDocument> {
  const occurrences = new Map<string, number>();

  /** A record without an id is called after its text, so that it is recognised under any file name. */
  function nameAfter(text: string): string {
    const name = idOf(text);
    const occurrence = (occurrences.get(name) ?? 0) + 1;
    occurrences.set(name, occurrence);
    return occurrence === 1 ? name : `${name}-${occurrence}`;
  }

  return async (line) => {
    try {
      const record = parseRecord(line.text);
      return await documentOf(record.id ?? nameAfter(record.text), record, signal);
    } catch (error) {
      throw error instanceof RecordFault ? badLine(input, line.number, error.message) : error;
    }
  };
}

function parseRecord(line: string): DocumentRecord {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch (error) {
    throw new RecordFault(`expected one whole JSON object on each line (${messageOf(error)}).`);
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new RecordFault('expected one JSON object on each line, such as {"text": "…"}.');
  }
  // Fields of the user's own are metadata too.
  const extra = Object.entries(value).filter(([key]) => !Object.hasOwn(DocumentRecord.shape, key));
  if (nestsDeeperThan([extra, "metadata" in value && value.metadata], MAX_NESTING)) {
    throw new RecordFault(`the metadata nests more than ${MAX_NESTING} levels deep.`);
  }
  const parsed = DocumentRecord.safeParse(value);
  if (!parsed.success) {
    const { path, message } = parsed.error.issues[0]!;
    throw new RecordFault(`${z.core.toDotPath(path)}: ${message.replace(/^Invalid input: /, "")}.`);
  }
  if (extra.length === 0) return parsed.data;
  return { ...parsed.data, metadata: { ...Object.fromEntries(extra), ...parsed.data.metadata } };
}

function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeperThan(inner, levels - 1));
}
