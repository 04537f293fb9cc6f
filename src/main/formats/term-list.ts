import { parse } from "csv-parse/sync";
import { Term } from "../../shared/entity.ts";
import { messageOf, TercetError } from "../../shared/error.ts";

const MAX_TERMS = 500_000;
const COLUMNS = ["term", "type", "id"];

/** Reads rows of term, type and id. A first row that has a cell "term" names the columns. */
export function parseTermList(text: string): Term[] {
  const rows = parseRows(text);
  if (rows.length > MAX_TERMS + 1) {
    throw new TercetError("bad-input", `A term list can have at most ${MAX_TERMS.toLocaleString("en")} rows.`);
  }
  const first = rows[0]?.cells.map((cell) => cell.toLowerCase());
  const header = first?.includes("term") ? first : undefined;
  const terms = new Map<string, Term>();
  for (const { line, cells } of rows.slice(header ? 1 : 0)) {
    const [term, type, id] = COLUMNS.map((column) => cells[(header ?? COLUMNS).indexOf(column)] || undefined);
    const parsed = Term.safeParse({ term, type, id });
    if (!parsed.success || cells.slice((header ?? COLUMNS).length).some(Boolean)) {
      const expected = "expected a term, then its type and id. Put a term that has a comma in quotes";
      throw new TercetError("bad-input", `Term list, line ${line}: ${expected}.`);
    }
    terms.set(JSON.stringify(parsed.data), parsed.data);
  }
  return [...terms.values()];
}

function parseRows(text: string): { line: number; cells: string[] }[] {
  const firstLine = /\S.*/.exec(text)?.[0] ?? "";
  const delimiter = text.includes("\t") ? "\t" : firstLine.includes(";") ? ";" : ",";
  const rows: { line: number; cells: string[] }[] = [];
  try {
    parse(text, {
      delimiter,
      record_delimiter: ["\r\n", "\n", "\r"],
      bom: true,
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      on_record(cells, { lines }) {
        if (cells.some(Boolean)) rows.push({ line: lines, cells });
        return null;
      },
    });
  } catch (error) {
    throw new TercetError("bad-input", `The term list cannot be read. ${messageOf(error)}.`);
  }
  return rows;
}
