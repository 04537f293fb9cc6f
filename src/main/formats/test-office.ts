import { strToU8, zipSync } from "fflate";

const SCHEMAS = "http://schemas.openxmlformats.org";

export function zipOf(files: Readonly<Record<string, string>>): Uint8Array {
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
}

/** The least of a Word file. Each paragraph is a list of runs. */
export function docxOf(...paragraphs: string[][]): Uint8Array {
  const body = paragraphs.map(
    (runs) => `<w:p>${runs.map((run) => `<w:r><w:t xml:space="preserve">${run}</w:t></w:r>`).join("")}</w:p>`,
  );
  return zipOf({
    "word/document.xml": `<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"><w:body>${body.join("")}</w:body></w:document>`,
  });
}

/** The least of an Excel file, with these sheets. */
export function xlsxOf(sheets: Readonly<Record<string, (string | number)[][]>>): Uint8Array {
  const names = Object.keys(sheets);
  const main = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
  const cellOf = (value: string | number, place: string): string =>
    typeof value === "number"
      ? `<c r="${place}"><v>${value}</v></c>`
      : `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const parts = names.map((name, index) => {
    const rows = sheets[name]!.map(
      (cells, row) =>
        `<row r="${row + 1}">${cells.map((cell, column) => cellOf(cell, "ABCDE"[column]! + (row + 1))).join("")}</row>`,
    );
    return [
      `xl/worksheets/sheet${index}.xml`,
      `<worksheet ${main}><sheetData>${rows.join("")}</sheetData></worksheet>`,
    ];
  });
  const relations = `${SCHEMAS}/officeDocument/2006/relationships`;
  const listed = names.map((name, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="r${index}"/>`);
  const linked = names.map(
    (_, index) => `<Relationship Id="r${index}" Type="${relations}/worksheet" Target="worksheets/sheet${index}.xml"/>`,
  );
  return zipOf({
    "xl/workbook.xml": `<workbook ${main} xmlns:r="${relations}"><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${linked.join("")}</Relationships>`,
    ...Object.fromEntries(parts),
  });
}
