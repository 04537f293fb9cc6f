import type { Metadata } from "../../../shared/document.ts";
import { type JsonRecord, jsonRecords, objectsAmong, parseObject } from "../json-records.ts";
import type { Reader } from "../reading.ts";
import { readTable, type Row, sampled } from "./table.ts";

function rowOf({ place, text }: JsonRecord): Row {
  const cells = (): Metadata =>
    Object.fromEntries(Object.entries(parseObject(text)).filter(([, value]) => value !== null));
  return { place, cells };
}

/** JSON objects as the rows of a table. */
export const read: Reader = async function* (reading) {
  const { sample: records, all } = await sampled(jsonRecords(reading.input));
  if (records.length === 0) return;
  const sample = objectsAmong(records);
  async function* rows(): AsyncGenerator<Row[]> {
    for await (const batch of all) yield batch.map(rowOf);
  }
  const columns = [...new Set(sample.flatMap(Object.keys))];
  yield* readTable(reading, { name: reading.input.name, columns, sample, rows: rows() });
};
