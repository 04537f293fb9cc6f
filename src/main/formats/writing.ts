import type { ExportOptions, ExportPiece } from "../../shared/contract/documents.ts";
import type { AnnotatedDocument, DocumentHeader } from "../../shared/document.ts";
import type { Split } from "../../shared/formats.ts";
import type { Label, Schema } from "../../shared/schema.ts";

/** One export while it is written: what it has held so far, and what it has lost. */
export class Writing {
  /** Of the main file or folder. */
  readonly name: string;
  readonly options: ExportOptions;
  readonly schema: Schema;
  readonly losses = new Map<string, number>();
  /** The number of triplets of each label. */
  readonly labels = new Map<string, number>();
  readonly types = new Set<string>();
  triplets = 0;
  readonly #definitions: ReadonlyMap<string, Label>;

  constructor(name: string, options: ExportOptions, schema: Schema) {
    this.name = name;
    this.options = options;
    this.schema = schema;
    this.#definitions = new Map(schema.labels.map((label) => [label.name, label]));
  }

  count(label: string | undefined): void {
    this.triplets++;
    if (label !== undefined) addTo(this.labels, label);
  }

  lose(what: string, count = 1): void {
    if (count > 0) addTo(this.losses, what, count);
  }

  /** A relation phrase that stands in for a label has no definition but its name. */
  label(name: string): Label {
    return this.#definitions.get(name) ?? { name };
  }

  /** The project's labels, and then the relation phrases that have been written as labels. */
  get allLabels(): Label[] {
    return Array.from(new Set([...this.#definitions.keys(), ...this.labels.keys()]), (name) => this.label(name));
  }

  get allTypes(): string[] {
    return [...new Set([...this.schema.types.map(({ name }) => name), ...this.types])];
  }
}

export function addTo(counts: Map<string, number>, key: string, count = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

/** Text for the main file or, in a format that is a folder, for a file in it. */
export type Output = string | ExportPiece;

/** Writes the documents of one split, or all of them. */
export interface PartWriter {
  /** What the main file starts with. */
  readonly opening?: string;
  add(document: AnnotatedDocument): Iterable<Output> & object;
  close?(): Iterable<Output> & object;
}

export interface Writer {
  /** Sees the header of each of the project's documents, before anything is written. */
  survey?(header: DocumentHeader): void;
  open(split: Split | undefined): PartWriter;
  /** Comes last, and once for all splits. Plain text goes to the format's companion file. */
  finish?(): Iterable<Output> & object;
}

export type StartWriter = (writing: Writing) => Writer;

/** JSON on one line. Some tools end a line at three characters that `JSON.stringify` leaves as they are. */
export function jsonLine(value: unknown): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value).replaceAll(/[\u0085\u2028\u2029]/g, escape)}\n`;
}

export function jsonFile(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

type RecordsOf = (document: AnnotatedDocument) => readonly unknown[];

export function jsonLines(recordsOf: RecordsOf): PartWriter {
  return { add: (document) => recordsOf(document).map(jsonLine) };
}

export function jsonList(recordsOf: RecordsOf): PartWriter {
  let count = 0;
  return {
    opening: "[\n",
    add: (document) => recordsOf(document).map((record) => (count++ === 0 ? "" : ",") + jsonLine(record)),
    close: () => ["]\n"],
  };
}

export function csvLine(cells: readonly string[], end = "\n"): string {
  // A spreadsheet may split at any of these separators, and a piece of a cell could then start a formula.
  return cells.map((cell) => (/[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(",") + end;
}

export function onOneLine(text: string): string {
  return text.replaceAll(/\r\n|[\t-\r\u0085\u2028\u2029]/g, " ");
}

/** Gives each name a form that a format allows, and that no other name has in any letter case. */
export class SafeNames {
  readonly given = new Map<string, string>();
  readonly #taken = new Map<string, number>();
  readonly #simplify: (name: string) => string;

  constructor(simplify: (name: string) => string) {
    this.#simplify = simplify;
  }

  /** The same for the same name. */
  of(name: string): string {
    let safe = this.given.get(name);
    if (safe === undefined) this.given.set(name, (safe = this.fresh(name)));
    return safe;
  }

  /** Another at each call. */
  fresh(name: string): string {
    const base = this.#simplify(name);
    const key = base.toLowerCase();
    let safe = base;
    while (this.#taken.has(safe.toLowerCase())) {
      addTo(this.#taken, key);
      safe = `${base}_${this.#taken.get(key)}`;
    }
    this.#taken.set(safe.toLowerCase(), 1);
    return safe;
  }
}
