import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { TercetError } from "../../shared/error.ts";
import { causeOf } from "../project/system-error.ts";

/** A file, a stream or pasted text to read from. */
export interface Input {
  /** Names its documents. */
  readonly name: string;
  /** How messages refer to it. */
  readonly place: string;
  /** In bytes, or 0 if unknown. */
  readonly size: number;
  readonly open: () => AsyncIterable<Uint8Array>;
}

export interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
  /** Its line break, if it has one. */
  readonly end: string;
}

export async function fileInput(path: string): Promise<Input> {
  const stats = await stat(path).catch((error: unknown) => {
    throw unreadable(path, error);
  });
  if (stats.isDirectory()) throw new TercetError("bad-input", `${path} is a folder. Name the files in it instead.`);
  return { name: basename(path), place: path, size: stats.size, open: () => createReadStream(path) };
}

export function blobInput(name: string, blob: Blob): Input {
  return { name, place: name, size: blob.size, open: () => blob.stream() };
}

export function badLine(input: Input, line: number, cause: string): TercetError {
  return new TercetError("bad-input", `${input.place}, line ${line}: ${cause}`);
}

function unreadable(place: string, error: unknown): TercetError {
  return new TercetError("bad-input", `Cannot read ${place}: ${causeOf(error)}.`, { cause: error });
}

/** Just under the longest string that V8 can hold. */
const MAX_LINE_BYTES = 500_000_000;

const LINE_FEED = 10;

/** The lines of UTF-8 text, in batches: each holds the lines that have arrived, without waiting for more. */
export async function* readLines(input: Input): AsyncGenerator<Line[]> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let number = 1;
  let unfinished: Uint8Array[] = [];
  let unfinishedBytes = 0;

  function finish(): Line[] {
    const bytes = Buffer.concat(unfinished);
    unfinished = [];
    unfinishedBytes = 0;
    let text: string;
    try {
      text = decoder.decode(bytes);
    } catch {
      throw badLine(input, number, "this is not UTF-8 text. Save the file as plain text with the encoding UTF-8.");
    }
    const parts = text.split(/(\r\n|\r|\n)/);
    const lines: Line[] = [];
    for (let index = 0; index < parts.length; index += 2) {
      const end = parts[index + 1] ?? "";
      if (parts[index] || end) lines.push({ number: number++, text: parts[index]!, end });
    }
    return lines;
  }

  for await (const chunk of chunksOf(input)) {
    if (chunk.includes(0)) {
      throw new TercetError("bad-input", `${input.place} is binary or UTF-16. Save it as plain text in UTF-8.`);
    }
    const batch: Line[][] = [];
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      unfinished.push(chunk.subarray(start, end + 1));
      batch.push(finish());
      start = end + 1;
    }
    unfinished.push(chunk.subarray(start));
    unfinishedBytes += chunk.length - start;
    if (unfinishedBytes > MAX_LINE_BYTES) throw badLine(input, number, "the line is longer than 500 MB.");
    if (batch.length > 0) yield batch.flat();
  }
  const last = finish();
  if (last.length > 0) yield last;
}

const CHUNK_BYTES = 65_536;

/** A blob can arrive as a single chunk, so long ones are cut. */
async function* chunksOf(input: Input): AsyncGenerator<Uint8Array> {
  try {
    for await (const chunk of input.open()) {
      for (let start = 0; start < chunk.length; start += CHUNK_BYTES) yield chunk.subarray(start, start + CHUNK_BYTES);
    }
  } catch (error) {
    throw unreadable(input.place, error);
  }
}
