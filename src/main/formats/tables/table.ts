import type { AnnotatedDocument, Metadata } from "../../../shared/document.ts";
import { DocumentBuilder } from "../builder.ts";
import { badInput } from "../input.ts";
import { type Placed, type Reading, readRecords, RecordFault } from "../reading.ts";
import { cellText, columnKey, columnsAmong, holdTriplets } from "./columns.ts";
import { tripletRowReader } from "./triplet-rows.ts";

export interface Row extends Placed {
  /** Its filled cells, by column. It throws a `RecordFault` if the row does not fit the table. */
  readonly cells: () => Metadata;
}

export interface Table {
  /** Its documents are named after this, unless a column names them. */
  readonly name: string;
  readonly columns: readonly string[];
  /** The first rows, which are also the first of `rows`. */
  readonly sample: readonly Metadata[];
  readonly rows: AsyncIterable<Row[]>;
}

export const SAMPLE_ROWS = 200;

/** The first items of a stream of batches, and the whole stream. */
export async function sampled<Item>(
  batches: AsyncGenerator<Item[]>,
): Promise<{ sample: Item[]; all: AsyncGenerator<Item[]> }> {
  let first: Item[] = [];
  while (first.length < SAMPLE_ROWS) {
    const step = await batches.next();
    if (step.done) break;
    first = first.concat(step.value);
  }
  async function* all(): AsyncGenerator<Item[]> {
    try {
      yield first;
      yield* batches;
    } finally {
      await batches.return(undefined);
    }
  }
  return { sample: first.slice(0, SAMPLE_ROWS), all: all() };
}

/** The column whose cells have the most words, provided that they have several. */
function wordiestColumn({ columns, sample }: Table): string | undefined {
  const breaksIn = (column: string): number =>
    sample.reduce(
      (sum, { [column]: cell }) =>
        sum + (typeof cell === "string" ? (cell.trim().match(/\s+|\p{sc=Han}/gu)?.length ?? 0) : 0),
      0,
    );
  return columns.filter(breaksIn).sort((a, b) => breaksIn(b) - breaksIn(a))[0];
}

function textColumnOf({ input, options, log, onColumns }: Reading, table: Table): string | undefined {
  const { columns } = table;
  const roles = columnsAmong(columns);
  const wanted = options.textColumn;
  const named =
    wanted === undefined
      ? roles.text
      : (columns.find((name) => name === wanted) ?? columns.find((name) => columnKey(name) === columnKey(wanted)));
  const chosen = named ?? (wanted !== undefined || holdTriplets(roles) ? undefined : wordiestColumn(table));
  onColumns?.(columns, chosen);
  if (chosen === undefined && (wanted !== undefined || !holdTriplets(roles))) {
    const list = columns.map((name) => JSON.stringify(name)).join(", ");
    throw badInput(input, `there is no column "${wanted ?? "text"}". Choose the text's column among ${list}.`);
  }
  if (named === undefined && chosen !== undefined)
    log.note(`${input.place}: no column is called "text", so the text is taken from "${chosen}".`);
  return chosen;
}

/** A row is a document with metadata or, in a table with columns for head, relation and tail, a triplet. */
export function readTable(reading: Reading, table: Table): AsyncGenerator<AnnotatedDocument[]> {
  const textColumn = textColumnOf(reading, table);
  const roles = columnsAmong(table.columns.filter((name) => name !== textColumn));
  if (holdTriplets(roles)) {
    const convert = tripletRowReader(reading, { ...roles, text: textColumn }, table.sample);
    return readRecords(reading, table.rows, ({ cells }, open) => convert(cells(), open));
  }
  const nameColumn = roles.id ?? roles.document;
  let count = 0;
  return readRecords(reading, table.rows, ({ cells }) => {
    const { [textColumn!]: text = "", ...metadata } = cells();
    if (typeof text === "object") throw new RecordFault(`${textColumn}: expected text.`);
    const name = nameColumn === undefined ? undefined : metadata[nameColumn];
    count++;
    const isNamed = typeof name === "string" || typeof name === "number";
    return new DocumentBuilder({
      name: isNamed ? String(name).trim() : `${table.name}:${count}`,
      text: cellText(text),
      metadata,
    });
  });
}
