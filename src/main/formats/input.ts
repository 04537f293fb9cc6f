import { createReadStream, readFileSync, type Stats } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, extname } from "node:path";
import { TercetError } from "../../shared/error.ts";
import { causeOf } from "../project/system-error.ts";
import { MAX_DOCUMENT_LENGTH } from "./plain-document.ts";

/** A file, a stream or pasted text to read from. */
export interface Input {
  /** Names its documents. */
  readonly name: string;
  /** How messages refer to it. */
  readonly place: string;
  /** In bytes, or 0 if unknown. */
  readonly size: number;
  readonly open: () => AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  /** Where it is on disk, if it is. */
  readonly path?: string;
  /** It was found in a folder or an archive, rather than named. */
  readonly isListed?: boolean;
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
  return inputAt(path, stats);
}

const READ_AHEAD_BYTES = 1_048_576;

export function inputAt(path: string, stats: Stats): Input {
  // For a small file, setting up a stream takes several times as long as reading it.
  const isSmall = stats.isFile() && stats.size <= CHUNK_BYTES;
  const open = (): ReturnType<Input["open"]> =>
    isSmall ? [readFileSync(path)] : createReadStream(path, { highWaterMark: READ_AHEAD_BYTES });
  return { name: basename(path), place: path, path, size: stats.size, open };
}

export function blobInput(name: string, blob: Blob): Input {
  return { name, place: name, size: blob.size, open: () => blob.stream() };
}

/** In lower case, with its dot. */
export function extensionOf({ name }: Pick<Input, "name">): string {
  return extname(name).toLowerCase();
}

export function badInput(input: Pick<Input, "place">, cause: string): TercetError {
  return new TercetError("bad-input", `${input.place}: ${cause}`);
}

export function badLine(input: Input, line: number, cause: string): TercetError {
  return new TercetError("bad-input", `${input.place}, line ${line}: ${cause}`);
}

export function unreadable(place: string, error: unknown): TercetError {
  return new TercetError("bad-input", `Cannot read ${place}: ${causeOf(error)}.`, { cause: error });
}

/** Just under the longest string that V8 can hold. */
export const MAX_RECORD_LENGTH = 500_000_000;

/** UTF-8 text in pieces, as it arrives. */
export async function* readPieces(input: Input): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let line = 1;

  function decode(chunk?: Uint8Array): string {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      // The chunk may start in the middle of a character, which is no fault.
      const readable = new TextDecoder()
        .decode(chunk)
        .replace(/^\uFFFD+/, "")
        .split("\uFFFD")[0]!;
      const advice = "Save the file as plain text with the encoding UTF-8.";
      throw badLine(input, line + countLineFeeds(readable), `this is not UTF-8 text. ${advice}`);
    }
  }

  for await (const chunk of chunksOf(input)) {
    if (chunk.includes(0)) {
      throw new TercetError("bad-input", `${input.place} is binary or UTF-16. Save it as plain text in UTF-8.`);
    }
    const piece = decode(chunk);
    line += countLineFeeds(piece);
    yield piece;
  }
  decode();
}

function countLineFeeds(text: string): number {
  let count = 0;
  for (let index = text.indexOf("\n"); index >= 0; index = text.indexOf("\n", index + 1)) count++;
  return count;
}

/** The lines of UTF-8 text, in batches: each holds the lines that have arrived, without waiting for more. */
export async function* readLines(input: Input): AsyncGenerator<Line[]> {
  let number = 1;
  let unfinished = "";

  function linesOf(text: string): Line[] {
    const lines: Line[] = [];
    const parts = text.split(/(\r\n|\r|\n)/);
    for (let index = 0; index < parts.length; index += 2) {
      const end = parts[index + 1] ?? "";
      if (parts[index] || end) lines.push({ number: number++, text: parts[index]!, end });
    }
    return lines;
  }

  for await (const piece of readPieces(input)) {
    const cut = piece.lastIndexOf("\n") + 1;
    if (cut > 0) yield linesOf(unfinished + piece.slice(0, cut));
    unfinished = cut > 0 ? piece.slice(cut) : unfinished + piece;
    if (unfinished.length > MAX_RECORD_LENGTH) throw badLine(input, number, "the line is longer than 500 MB.");
  }
  if (unfinished) yield linesOf(unfinished);
}

/** The lines that are not blank, each with its place. */
export async function* filledLines(input: Input): AsyncGenerator<{ place: string; text: string }[]> {
  for await (const lines of readLines(input)) {
    yield lines.filter(({ text }) => text.trim()).map(({ number, text }) => ({ place: `line ${number}`, text }));
  }
}

/** A small file in one native call, which takes a fraction of the time of a stream. Nothing, if it may have a fault. */
function quickText({ path, size }: Input): string | undefined {
  if (path === undefined || size === 0 || size > CHUNK_BYTES) return undefined;
  try {
    const text = readFileSync(path, "utf8");
    return text.includes("\0") || text.includes("\uFFFD") ? undefined : text.replace(/^\uFEFF/, "");
  } catch {
    return undefined;
  }
}

/** The whole text, which has to fit into one document. */
export async function readText(input: Input): Promise<string> {
  const quick = quickText(input);
  if (quick !== undefined) return quick;
  let text = "";
  for await (const piece of readPieces(input)) {
    text += piece;
    if (text.length <= MAX_DOCUMENT_LENGTH) continue;
    const cause = `has more than ${MAX_DOCUMENT_LENGTH.toLocaleString("en")} characters`;
    throw new TercetError("bad-input", `${input.place} ${cause}. Split it, or read it as one document per line.`);
  }
  return text;
}

/** For the formats that cannot be streamed. */
export const MAX_WHOLE_BYTES = 500_000_000;

export async function readBytes(input: Input): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunksOf(input)) {
    size += chunk.length;
    if (Math.max(size, input.size) > MAX_WHOLE_BYTES) throw badInput(input, "it is larger than 500 MB. Split it.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Lets an input be opened again. What is read of a pipe is kept for that, until `release` is called. */
export function rereadable(input: Input): Input & { release(): void } {
  if (input.size > 0) return { ...input, release() {} };
  const kept: Uint8Array[] = [];
  let isKeeping = true;
  let source: AsyncIterator<Uint8Array> | undefined;
  return {
    ...input,
    release: () => (isKeeping = false),
    async *open() {
      source ??= chunksOf(input);
      yield* kept;
      try {
        for (let step = await source.next(); !step.done; step = await source.next()) {
          if (isKeeping) kept.push(step.value);
          yield step.value;
        }
      } finally {
        if (!isKeeping) await source.return?.();
      }
    },
  };
}

const CHUNK_BYTES = 65_536;

/** A blob can arrive as a single chunk, so long ones are cut. */
async function* chunksOf(input: Input): AsyncGenerator<Uint8Array> {
  try {
    for await (const chunk of input.open()) {
      for (let start = 0; start < chunk.length; start += CHUNK_BYTES) yield chunk.subarray(start, start + CHUNK_BYTES);
    }
  } catch (error) {
    throw error instanceof TercetError ? error : unreadable(input.place, error);
  }
}
