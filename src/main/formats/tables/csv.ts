import { finished } from "node:stream/promises";
import { promisify } from "node:util";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { badInput, extensionOf, type Input, MAX_RECORD_LENGTH, readPieces } from "../input.ts";
import { peek } from "../json-records.ts";
import type { Reader, Reading } from "../reading.ts";
import { columnsAmong } from "./columns.ts";
import { type GridRow, namedHeader, tableOf, widthOf } from "./grid.ts";
import { readTable } from "./table.ts";

const SEPARATORS = [",", ";", "\t", "|"];

/** A separator that no text has. */
const NONE = "\0";

const LENIENT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_quotes: true,
  relax_column_count: true,
  max_record_size: MAX_RECORD_LENGTH,
};

/** What is left around a table that was copied from Markdown. */
const CODE_FENCE = /^```\w*$/;

/** The line by which Excel names a separator. */
const SEPARATOR_LINE = /^"?sep=(.)"?[\r\n]/i;

/** The separator under which a header has the most names or, without one, the most rows are equally wide. */
function separatorOf({ input, options }: Reading, head: string): string {
  const usual = extensionOf(input) === ".tsv" ? "\t" : ",";
  function scoreOf(delimiter: string): number {
    const all = parseAll(head, { ...LENIENT, delimiter, to: 50, skip_records_with_error: true });
    const rows = all.filter(widthOf);
    const header = rows[namedHeader(rows, options.textColumn)];
    // A header of one column leaves every mark in the rows to the text.
    if (header)
      return (
        1000 * (1 + Object.keys(columnsAmong(header)).length) +
        (header.length === 1 && delimiter === NONE ? 1.5 : header.length)
      );
    const byWidth = Map.groupBy(
      rows.filter(({ length }) => length > 1),
      ({ length }) => length,
    );
    const even = Math.max(0, ...Array.from(byWidth.values(), ({ length }) => length));
    return 2 * even >= rows.length ? even : 0;
  }
  const scored = [usual, NONE, ...SEPARATORS].map((delimiter) => ({ delimiter, score: scoreOf(delimiter) }));
  const [best] = scored.sort((a, b) => b.score - a.score);
  return best!.score > 0 ? best!.delimiter : NONE;
}

async function* gridOf({ log }: Reading, input: Input, dialect: Options): AsyncGenerator<GridRow[]> {
  let rows: GridRow[] = [];
  let number = 0;
  // A cell that is meant to start with a quote starts with three. A program that writes those also closes its quotes.
  let hasDoubledQuote = false;
  const parser = parse({ ...LENIENT, ...dialect });
  // Errors reach the callbacks below.
  parser.on("error", () => {});
  parser.on("data", (cells: string[]) => {
    const place = `row ${++number}`;
    if (widthOf(cells) > 0 && !CODE_FENCE.test(cells[0]!)) rows.push({ place, cells });
    if (cells.some((cell) => cell.startsWith('"') && cell.includes("\n")) && !hasDoubledQuote) {
      log.problem(
        `${input.place}, ${place}: a cell starts with a quote and runs over several lines. Check that the quote is closed.`,
      );
    }
  });
  const write = promisify<string, void>((piece, done) => parser.write(piece, (error) => done(error)));
  try {
    for await (const piece of readPieces(input)) {
      hasDoubledQuote ||= piece.includes('"""');
      await write(piece);
      yield rows;
      rows = [];
    }
    await finished(parser.end());
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause =
      error.code === "CSV_QUOTE_NOT_CLOSED" ? "a double quote opens a cell and is never closed" : error.message;
    throw badInput(input, `in row ${number + 1}, ${cause}.`);
  }
  yield rows;
}

export const read: Reader = async function* (reading) {
  const { input, head } = await peek(reading.input);
  input.release();
  const stated = SEPARATOR_LINE.exec(head)?.[1];
  const delimiter = stated ?? separatorOf(reading, head);
  // In a table that is typed with a space after each separator, that space is no part of a cell.
  const ltrim = delimiter !== "\t" && /.*/.exec(head)![0].includes(`${delimiter} `);
  const table = await tableOf(
    reading,
    input.name,
    gridOf(reading, input, { delimiter, ltrim, from_line: stated ? 2 : 1 }),
  );
  if (table) yield* readTable(reading, table);
};
