// From the cells of a sheet or a CSV file to a table: finding the header, and fitting the rows to it.
import type { Metadata } from "../../../shared/document.ts";
import { type Placed, type Reading, RecordFault } from "../reading.ts";
import { SafeNames } from "../writing.ts";
import { columnKey, columnsAmong, holdTriplets } from "./columns.ts";
import { type Row, sampled, type Table } from "./table.ts";

export interface GridRow extends Placed {
  readonly cells: readonly string[];
}

/** How far down a header is looked for. */
const MAX_TITLE_ROWS = 20;

function isFilled(cell: string): boolean {
  return cell.trim() !== "";
}

export function widthOf(cells: readonly string[]): number {
  return cells.filter(isFilled).length;
}

/**
 * The index of the row that names a column which Tercet looks for, or -1. A title or a cell may be such a word too,
 * so the row must be wider than those above it, or stand below single cells.
 */
export function namedHeader(rows: readonly (readonly string[])[], textColumn: string | undefined): number {
  function hasName(cells: readonly string[]): boolean {
    if (textColumn !== undefined) return cells.some((cell) => columnKey(cell) === columnKey(textColumn));
    const roles = columnsAmong(cells);
    return roles.text !== undefined || holdTriplets(roles);
  }
  const widths = rows.slice(0, MAX_TITLE_ROWS).map(widthOf);
  const named = widths.flatMap((width, index) =>
    widths.slice(0, index).every((above) => above < width || above === 1) && hasName(rows[index]!) ? [index] : [],
  );
  return named.find((index) => widths[index]! > 1) ?? named[0] ?? -1;
}

function looksLikeData(cell: string): boolean {
  return /\s\S+[.!?]["”]?$|。|(\s+\S+){5}/.test(cell.trim());
}

/** The grid has no blank rows. Gives nothing if it has no rows at all. */
export async function tableOf(
  reading: Reading,
  name: string,
  grid: AsyncGenerator<GridRow[]>,
): Promise<Table | undefined> {
  const { input, options, log } = reading;
  const { sample, all } = await sampled(grid);
  if (sample.length === 0) return undefined;
  const widths = sample.map(({ cells }) => widthOf(cells));
  const usual = widths.toSorted((a, b) => a - b)[Math.floor(widths.length / 2)]!;
  const named = namedHeader(
    sample.map(({ cells }) => cells),
    options.textColumn,
  );
  const top = named >= 0 ? named : widths.findIndex((width) => width >= Math.min(2, usual) && 2 * width >= usual);
  const first = sample[top]!.cells.map((cell) => cell.trim());
  const hasHeader = named >= 0 || !first.some(looksLikeData);
  for (const { place } of sample.slice(0, top))
    log.problem(`${input.place}, ${place}: it stands above the table, and is left out.`);
  if (!hasHeader) log.note(`${input.place}: the table seems to have no header, so its first row is read as data.`);

  const unique = new SafeNames((title) => title);
  const titles = first.map((title, index) => unique.fresh((hasHeader && title) || `column ${index + 1}`));
  const isHeader = (cells: readonly string[]): boolean =>
    hasHeader && first.every((title, index) => title === (cells[index] ?? "").trim());
  function filled(cells: readonly string[]): Metadata {
    // Without a prototype, even a column called "__proto__" is a plain key.
    const row: Metadata = Object.create(null);
    for (const [index, title] of titles.entries()) if (isFilled(cells[index] ?? "")) row[title] = cells[index];
    return row;
  }

  function rowOf({ place, cells }: GridRow): Row {
    return {
      place,
      cells() {
        if (!cells.slice(titles.length).some(isFilled)) return filled(cells);
        throw new RecordFault(
          `it has ${cells.length} cells, but the table has ${titles.length}. Put a cell that holds the separator in double quotes.`,
        );
      },
    };
  }

  const above = new Set(sample.slice(0, top));
  const isData = (row: GridRow): boolean => !above.has(row) && !isHeader(row.cells);
  async function* rows(): AsyncGenerator<Row[]> {
    for await (const batch of all) yield batch.filter(isData).map(rowOf);
  }
  return { name, columns: titles, sample: sample.filter(isData).map(({ cells }) => filled(cells)), rows: rows() };
}
