import { mkdir, open, readFile, rm, truncate } from "node:fs/promises";
import { crc32 } from "node:zlib";
import { TercetError } from "../../shared/error.ts";
import { newId } from "../text/ids.ts";
import { filesIn, syncFolder, writeDurably } from "./durable-file.ts";
import { padded, pathIn } from "./layout.ts";
import { Entry } from "./stored.ts";

// The journal is a series of segments, each called after its first entry. A line is a checksum, a space and an entry.

export const SEGMENT_FILE = /^\d{12}\.log$/;

const LINE_FEED = 10;
const PREFIX_BYTES = 9;

function prefixOf(json: string | Buffer): string {
  return `${crc32(json).toString(16).padStart(8, "0")} `;
}

function decode(line: Buffer): Entry | undefined {
  const json = line.subarray(PREFIX_BYTES, -1);
  if (line.at(-1) !== LINE_FEED || line.toString("latin1", 0, PREFIX_BYTES) !== prefixOf(json)) return undefined;
  try {
    return Entry.parse(JSON.parse(json.toString()));
  } catch {
    return undefined;
  }
}

function* linesOf(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
    yield bytes.subarray(start, end);
    start = end;
  }
}

/** The end of a segment that cannot be applied. */
export interface Remainder {
  readonly segment: string;
  readonly offset: number;
  readonly bytes: Buffer;
}

/** The unbroken run of entries that follows `seq`, and whatever else is there. A checkpoint always ends a segment. */
export async function readJournal(folder: string, seq: number): Promise<{ entries: Entry[]; remainders: Remainder[] }> {
  const entries: Entry[] = [];
  const remainders: Remainder[] = [];
  for (const segment of await filesIn(pathIn(folder, "journal"), SEGMENT_FILE)) {
    if (parseInt(segment) <= seq) continue;
    const bytes = await readFile(pathIn(folder, "journal", segment));
    let offset = 0;
    for (const line of linesOf(bytes)) {
      const entry = decode(line);
      if (entry?.seq !== seq + entries.length + 1) break;
      entries.push(entry);
      offset += line.length;
    }
    if (offset < bytes.length || offset === 0) remainders.push({ segment, offset, bytes: bytes.subarray(offset) });
  }
  return { entries, remainders };
}

/** Moves a remainder to `damaged/`, and says what it was. */
export async function setAside(folder: string, { segment, offset, bytes }: Remainder): Promise<string[]> {
  const path = pathIn(folder, "journal", segment);
  const kept = pathIn(folder, "damaged", `${newId()}-${segment}`);
  if (bytes.length > 0) {
    await mkdir(pathIn(folder, "damaged"), { recursive: true });
    await writeDurably(kept, bytes);
  }
  await (offset > 0 ? truncate(path, offset) : rm(path));
  if (bytes.length === 0) return [];
  const cause = bytes.includes(LINE_FEED)
    ? `is damaged from byte ${offset} on, so its last ${[...linesOf(bytes)].length} changes were not applied`
    : "ended in the middle of a change, which was being saved when Tercet stopped. Everything before it is intact";
  return [`${path} ${cause}. The unreadable part is kept as ${kept}.`];
}

export async function readEntry(folder: string, seq: number): Promise<Entry> {
  const segments = await filesIn(pathIn(folder, "journal"), SEGMENT_FILE);
  const segment = segments.findLast((name) => parseInt(name) <= seq);
  const path = pathIn(folder, "journal", segment);
  const [line] = segment ? linesOf(await readFile(path)).drop(seq - parseInt(segment)) : [];
  const entry = line && decode(line);
  if (entry?.seq !== seq) throw new TercetError("damaged-file", `${path} is damaged: entry ${seq} cannot be read.`);
  return entry;
}

/** Appends entries, one call at a time. */
export class Journal {
  readonly #folder: string;
  #segment: { readonly path: string; readonly bytes: number } | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** The size of the segment being written. */
  get bytes(): number {
    return this.#segment?.bytes ?? 0;
  }

  /** The next entry will begin a new segment. */
  endSegment(): void {
    this.#segment = undefined;
  }

  /** Returns once the entry is on disk. If it throws, the entry is not part of the journal. */
  async append(entry: Entry): Promise<void> {
    const json = JSON.stringify(entry);
    const line = Buffer.from(`${prefixOf(json)}${json}\n`);
    const { path, bytes } = this.#segment ?? {
      path: pathIn(this.#folder, "journal", `${padded(entry.seq)}.log`),
      bytes: 0,
    };
    // A failed write may have left this name behind, and someone else's project may have a link by it.
    if (bytes === 0) await rm(path, { force: true });
    // Opened anew each time: a handle that is kept would go on writing, unseen, to a file that was deleted.
    await using file = await open(path, bytes === 0 ? "wx" : "r+");
    try {
      for (let done = 0; done < line.length;) {
        done += (await file.write(line, done, line.length - done, bytes + done)).bytesWritten;
      }
      await file.datasync();
      if (bytes === 0) await syncFolder(pathIn(this.#folder, "journal"));
    } catch (error) {
      // Should this fail too, the next entry overwrites what was written.
      await file.truncate(bytes).catch(() => {});
      throw error;
    }
    this.#segment = { path, bytes: bytes + line.length };
  }
}
