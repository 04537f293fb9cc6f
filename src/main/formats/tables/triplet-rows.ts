import { Origin, Status } from "../../../shared/decision.ts";
import type { Metadata } from "../../../shared/document.ts";
import { keysOf } from "../../../shared/formats.ts";
import type { Phrase } from "../../../shared/phrase.ts";
import type { Attributes } from "../../../shared/schema.ts";
import { MAX_SENTENCE_LENGTH } from "../../../shared/sentence.ts";
import type { Span } from "../../../shared/span.ts";
import { joinWords } from "../../../shared/words.ts";
import { offsetsOf } from "../../text/offsets.ts";
import { confidenceOf, DocumentBuilder } from "../builder.ts";
import { findPhrases, findWords } from "../find-words.ts";
import { type PendingDocument, type Reading, RecordFault } from "../reading.ts";
import { ATTRIBUTE_PREFIX, cellText, type Columns, type Role, withoutGuard } from "./columns.ts";

const YES = /^(true|yes|y|1|x)$/i;
const OFFSET = /^\d+(\.0*)?$/;

/** A row of a table of triplets. */
class TripletRow {
  readonly #cells: Metadata;
  readonly #columns: Columns;

  constructor(cells: Metadata, columns: Columns) {
    this.#cells = cells;
    this.#columns = columns;
  }

  /** As it is written. */
  raw(role: Role): string {
    const column = this.#columns[role];
    return column === undefined ? "" : this.#plain(this.#cells[column]);
  }

  get(role: Role): string {
    return this.raw(role).trim();
  }

  /** The other cells: the triplet's attributes, and the document's metadata. */
  rest(taken: ReadonlySet<string | undefined>): { attributes?: Attributes; metadata?: Metadata } {
    let attributes: Attributes | undefined;
    let metadata: Metadata | undefined;
    for (const column of Object.keys(this.#cells).filter((name) => !taken.has(name))) {
      const cell = this.#cells[column];
      const text = this.#plain(cell);
      if (column.startsWith(ATTRIBUTE_PREFIX)) {
        attributes = {
          ...attributes,
          [column.slice(ATTRIBUTE_PREFIX.length)]: /^(true|false)$/i.test(text) ? YES.test(text) : text,
        };
      } else {
        metadata = { ...metadata, [this.#plain(column)]: typeof cell === "string" ? text : cell };
      }
    }
    return { attributes, metadata };
  }

  /** Only an export has offsets, and only there does an apostrophe guard a cell against spreadsheets. */
  #plain(cell: unknown): string {
    return this.#columns.headStart ? withoutGuard(cellText(cell)) : cellText(cell);
  }
}

/** The words between the offsets that a row gives, which count code points. */
function phraseBetween(text: string, words: string, start: string, end: string): Phrase | undefined {
  if (!OFFSET.test(start) || !OFFSET.test(end)) return undefined;
  const offsets = offsetsOf(text);
  const [from, to] = [offsets.toCodeUnits(Number(start)), offsets.toCodeUnits(Number(end))];
  if (words && to <= text.length && text.slice(from, to) === words) return { text: words, spans: [[from, to]] };
  const [found] = findPhrases(text.slice(from, to), [words.trim()]);
  const spans = found!.spans.map(([first, last]): Span => [from + first, from + last]);
  return spans.length > 0 ? { text: found!.text, spans } : undefined;
}

/** Head, relation and tail in the builder's text. Without offsets, they are looked for. */
function phrasesOf(builder: DocumentBuilder, row: TripletRow, relation: string): Phrase[] {
  const ends = [
    { role: "head", start: row.get("headStart"), end: row.get("headEnd") },
    { role: "tail", start: row.get("tailStart"), end: row.get("tailEnd") },
  ] as const;
  const stated = ends.map(({ role, start, end }) => phraseBetween(builder.text, row.raw(role), start, end));
  if (stated[0] && stated[1] && !relation) return [stated[0], { text: "", spans: [] }, stated[1]];
  const [head, middle, tail] = findPhrases(builder.text, [
    stated[0] ?? row.get("head"),
    relation,
    stated[1] ?? row.get("tail"),
  ]);
  for (const [index, { text, spans }] of [head!, tail!].entries()) {
    const { role, start } = ends[index]!;
    if (text && spans.length === 0)
      builder.problems.push(`the ${role} "${text}" is not in the text, and is kept without a place in it.`);
    else if (start && !stated[index])
      builder.problems.push(`the ${role} "${text}" is not at its offsets, and was moved to where it is.`);
  }
  return [head!, middle!, tail!];
}

/** How the cells of three columns are understood. A table in which they mean something else keeps them as metadata. */
const PARSERS = {
  status: (cell: string) => Status.options.find((status) => status === cell.toLowerCase()),
  origin: (cell: string) => Origin.options.find((origin) => origin === cell.toLowerCase()),
  confidence: (cell: string) =>
    confidenceOf(cell.endsWith("%") ? Number.parseFloat(cell) / 100 : Number(cell.replace(",", "."))),
};

/** How data frames and spreadsheets write that there is no value. */
const MISSING = /^(|-|nan|n\/?a|#n\/a|null|none)$/i;

/** Gives a function that makes a document of one triplet from a row. Rows with the same text add up. */
export function tripletRowReader(
  { input, log }: Reading,
  named: Columns,
  sample: readonly Metadata[],
): (cells: Metadata, open: PendingDocument | undefined) => DocumentBuilder {
  const first = sample.map((cells) => new TripletRow(cells, named));
  const columns = { ...named, id: undefined };
  for (const role of keysOf(PARSERS)) {
    const filled = first.map((row) => row.get(role)).filter((cell) => !MISSING.test(cell));
    if (filled.length === 0 || filled.some((cell) => PARSERS[role](cell) !== undefined)) continue;
    log.note(
      `${input.place}: the column "${named[role]}" holds no ${role} that Tercet knows, and is kept as metadata.`,
    );
    columns[role] = undefined;
  }
  const taken = new Set(Object.values(columns));
  const inText = first.filter((row) => findWords(row.raw("text"), row.get("relation")).length > 0);
  const hasPhrases = columns.label !== undefined || 2 * inText.length > sample.length;
  if (!columns.text)
    log.note(`${input.place}: the table has no column of text, so each triplet's own words make its sentence.`);
  else if (!columns.label)
    log.note(
      `${input.place}: the relations are taken as ${hasPhrases ? "phrases, since most occur" : "labels, since most do not occur"} in their text.`,
    );

  return (cells, open) => {
    const row = new TripletRow(cells, columns);
    const [head, words, tail] = [row.get("head"), row.get("relation"), row.get("tail")];
    const label = row.get("label") || (hasPhrases ? "" : words);
    const text = columns.text ? row.raw("text") : joinWords([head, words || label, tail].filter(Boolean));
    const { attributes, metadata } = row.rest(taken);
    const isOneSentence = (!columns.text || columns.headStart) && text.trim() && text.length <= MAX_SENTENCE_LENGTH;
    const bounds = isOneSentence ? [[0, text.length] as const] : undefined;
    const builder = DocumentBuilder.continuing(open, {
      name: row.get("document") || undefined,
      text,
      bounds,
      metadata,
      isPart: true,
    });
    function parsed<Value>(role: keyof typeof PARSERS, parse: (cell: string) => Value | undefined): Value | undefined {
      const cell = row.get(role);
      if (MISSING.test(cell)) return undefined;
      const value = parse(cell);
      if (value === undefined && role === "status")
        throw new RecordFault(`the status "${cell}" is not accepted, suggested or rejected.`);
      if (value === undefined) builder.problems.push(`the ${role} "${cell}" is not understood, and is left out.`);
      return value;
    }
    const status = parsed("status", PARSERS.status);
    const [origin, confidence] = [parsed("origin", PARSERS.origin), parsed("confidence", PARSERS.confidence)];
    if (YES.test(row.get("reviewed"))) builder.reviewed = {};
    const missing = !text.trim() ? "text" : !head ? "head" : !(words || label) && "relation";
    if (missing) {
      if (head || words || label || tail) builder.loseTriplet(`the ${missing} is empty.`);
      return builder;
    }

    const [from, relation, to] = phrasesOf(builder, row, hasPhrases ? words : "") as [Phrase, Phrase, Phrase];
    const isUnrelated = /^no[_ ]relation$/i.test(label);
    for (const [{ spans }, type] of [
      [from, row.get("headType")],
      [to, row.get("tailType")],
    ] as const) {
      if (spans.length > 0 && (type || isUnrelated))
        builder.addMention(spans, { type, status: status && status !== "accepted" ? "suggested" : undefined });
    }
    if (!isUnrelated)
      builder.addTriplet({
        head: from,
        relation: relation.text ? relation : undefined,
        tail: to,
        label,
        status,
        origin,
        confidence,
        attributes,
      });
    return builder;
  };
}
