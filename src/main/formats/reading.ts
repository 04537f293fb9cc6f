import type { ImportOptions, Remarks } from "../../shared/contract/documents.ts";
import type { AnnotatedDocument } from "../../shared/document.ts";
import { TercetError } from "../../shared/error.ts";
import { idOf } from "../text/ids.ts";
import { pacer } from "../text/pacer.ts";
import type { Input } from "./input.ts";

const MAX_LISTED_PROBLEMS = 10_000;

/** Gathers the remarks of one import. */
export class RemarkLog {
  readonly #notes = new Set<string>();
  readonly #problems: string[] = [];
  #problemCount = 0;

  get remarks(): Remarks {
    return { notes: [...this.#notes], problems: this.#problems, problemCount: this.#problemCount };
  }

  /** Says something once, however often it applies. */
  note(message: string): void {
    this.#notes.add(message);
  }

  problem(message: string): void {
    if (this.#problemCount++ < MAX_LISTED_PROBLEMS) this.#problems.push(message);
  }
}

/** One input while it is read. */
export interface Reading {
  readonly input: Input;
  /** The text that a brat file annotates. */
  readonly partner?: Input;
  readonly options: ImportOptions;
  readonly log: RemarkLog;
  readonly signal?: AbortSignal;
  /** Finds the project's document whose text has this SHA-256: the one of this name, or else the first. */
  readonly findText?: (sha256: string, name?: string) => Promise<{ text: string; name: string } | undefined>;
  /** Hears which columns could hold the text, and which is taken. */
  readonly onColumns?: (columns: readonly string[], chosen: string | undefined) => void;
}

/** Gives the documents of an input, in batches that hold whatever has arrived. */
export type Reader = (reading: Reading) => AsyncIterable<AnnotatedDocument[]>;

/** What is wrong with a record. `readRecords` adds the file and the place. */
export class RecordFault extends Error {}

/** Names the documents that have no name after their text, so that they are known again under any file name. */
export class Namer {
  readonly #occurrences = new Map<string, number>();

  /** Each further occurrence of a text gets another name. */
  next(text: string): string {
    const name = idOf(text);
    const occurrence = (this.#occurrences.get(name) ?? 0) + 1;
    this.#occurrences.set(name, occurrence);
    return occurrence === 1 ? name : `${name}-${occurrence}`;
  }

  /** The name of the first text with this SHA-256. */
  static forHash(sha256: string): string {
    return sha256.toLowerCase().slice(0, 20);
  }

  static mayHaveGiven(name: string): boolean {
    return /^[\da-f]{20}(-\d+)?$/.test(name);
  }
}

/** What a record has become, once it has been understood. */
export interface PendingDocument {
  /** What was left out of it or repaired, and has not been reported yet. */
  readonly problems?: string[];
  finish(namer: Namer, signal?: AbortSignal): Promise<AnnotatedDocument>;
}

export interface Placed {
  /** Such as "line 3". Empty if the record is the whole file. */
  readonly place: string;
}

/**
 * Turns records into documents, and reports each problem and fault with its file and place. `convert` also gets what
 * the record before has become, if that is still open, and can add to it and return it.
 */
export async function* readRecords<Raw extends Placed>(
  { input, options, log, signal }: Reading,
  batches: AsyncIterable<readonly Raw[]> | Iterable<readonly Raw[]>,
  convert: (record: Raw, open: PendingDocument | undefined) => PendingDocument,
): AsyncGenerator<AnnotatedDocument[]> {
  const namer = new Namer();
  const pause = pacer(signal);
  const placed = ({ place }: Placed, message: string): string => `${input.place}${place && `, ${place}`}: ${message}`;

  function fail(record: Placed, error: unknown): void {
    if (!(error instanceof RecordFault)) throw error;
    if (!options.skipFaulty) throw new TercetError("bad-input", placed(record, error.message));
    log.problem(placed(record, `${error.message} The record is left out.`));
  }

  for await (const records of batches) {
    const opened: [first: Raw, pending: PendingDocument][] = [];
    for (const record of records) {
      try {
        const open = opened.at(-1)?.[1];
        const pending = convert(record, open);
        if (pending !== open) opened.push([record, pending]);
        for (const problem of pending.problems?.splice(0) ?? []) log.problem(placed(record, problem));
      } catch (error) {
        fail(record, error);
      }
    }
    const documents: AnnotatedDocument[] = [];
    for (const [first, pending] of opened) {
      try {
        documents.push(await pending.finish(namer, signal));
      } catch (error) {
        fail(first, error);
      }
    }
    await pause();
    yield documents;
  }
}

/** For a file that is one record. */
export function readWhole(reading: Reading, convert: () => PendingDocument): AsyncGenerator<AnnotatedDocument[]> {
  return readRecords(reading, [[{ place: "" }]], convert);
}
