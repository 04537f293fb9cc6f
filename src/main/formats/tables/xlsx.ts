import readWorkbook, { type CellValue } from "read-excel-file/node";
import { messageOf, TercetError } from "../../../shared/error.ts";
import { readOfficeFile } from "../archive.ts";
import type { Reader } from "../reading.ts";
import { cellText } from "./columns.ts";
import { type GridRow, tableOf, widthOf } from "./grid.ts";
import { readTable } from "./table.ts";

const BATCH_ROWS = 500;

function textOf(cell: CellValue | null): string {
  return cell instanceof Date ? cell.toISOString().replace(/T00:00:00.000Z$|\.000Z$/, "") : cellText(cell ?? "");
}

async function* gridOf(data: readonly (CellValue | null)[][]): AsyncGenerator<GridRow[]> {
  for (let start = 0; start < data.length; start += BATCH_ROWS) {
    const rows = data
      .slice(start, start + BATCH_ROWS)
      .map((cells, index) => ({ place: `row ${start + index + 1}`, cells: cells.map(textOf) }));
    yield rows.filter(({ cells }) => widthOf(cells) > 0);
  }
}

/** Each sheet is a table. One without a column of text is reported, as long as another has one. */
export const read: Reader = async function* (reading) {
  const { input, log } = reading;
  const all = await readOfficeFile(input, "workbook (.xlsx)", (bytes) => readWorkbook(bytes, { trim: false }));
  const sheets = all.filter(({ data }) => data.length > 0);
  const faults: TercetError[] = [];
  for (const { sheet, data } of sheets) {
    const suffix = sheets.length > 1 ? `[${sheet}]` : "";
    const ofSheet = { ...reading, input: { ...input, place: input.place + suffix } };
    const table = await tableOf(ofSheet, input.name + suffix, gridOf(data));
    let documents: ReturnType<Reader> | undefined;
    try {
      documents = table && readTable(ofSheet, table);
    } catch (error) {
      if (!(error instanceof TercetError) || faults.push(error) === sheets.length) throw error;
    }
    if (documents) yield* documents;
  }
  for (const fault of faults) log.problem(`${messageOf(fault)} The sheet is left out.`);
};
