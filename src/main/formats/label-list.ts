import { parse } from "csv-parse/sync";
import { messageOf, TercetError } from "../../shared/error.ts";
import { isTemplate, type Label, Name } from "../../shared/schema.ts";
import { badLine, type Input, type Line, readLines } from "./input.ts";

const MAX_LABELS = 1000;
const MAX_CHARACTERS = 1_000_000;

/** Blank lines, comments, and the fence around a list that was copied from Markdown. */
const SKIPPED = /^\s*($|# |```)/;

const NAME_HEADING = /^(label|relation|name)s?$/i;
const COLUMNS = ["template", "description"] as const;

type Refuse = (cause: string) => TercetError;

interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

/**
 * Reads one label per line: its name and, after a tab, comma or semicolon, its template if it has one.
 * A heading row may name the columns "label", "template" and "description", and whatever is above it is skipped.
 */
export async function readLabelList(input: Input): Promise<Label[]> {
  const lines = await linesOf(input);
  if (/^\s*(\{|\[\s*("|\{|$))/.test(lines[0]?.text ?? "")) {
    throw badLine(input, lines[0]!.number, "this looks like JSON. List one label per line instead.");
  }
  const delimiter = delimiterOf(lines);
  const rows = lines.map((line) => rowOf(input, line, delimiter)).filter(({ cells }) => cells.length > 0);
  const heading = rows.findIndex(({ cells }) => isHeading(cells));
  const columns = rows[heading]?.cells.map((cell) => cell.toLowerCase());

  const labels = new Map<string, Label>();
  for (const { line, cells } of rows.slice(heading + 1)) {
    const refuse: Refuse = (cause) => badLine(input, line, cause);
    const label = labelOf(
      columns && columns.length > 1 ? fieldsUnder(columns, cells) : plainFields(cells, delimiter, refuse),
      refuse,
    );
    const earlier = labels.get(label.name);
    if (earlier?.template && label.template && earlier.template !== label.template) {
      throw badLine(input, line, `"${label.name}" is listed twice, with different templates.`);
    }
    labels.set(label.name, { ...earlier, ...label });
  }
  if (labels.size === 0) throw new TercetError("bad-input", `${input.place} lists no label.`);
  if (labels.size > MAX_LABELS) throw tooLong(input);
  return [...labels.values()];
}

function tooLong({ place }: Input): TercetError {
  return new TercetError("bad-input", `${place} is too long: a list can have at most 1,000 labels and 1 MB.`);
}

/** The lines that hold anything. */
async function linesOf(input: Input): Promise<Line[]> {
  const lines: Line[] = [];
  let characters = 0;
  for await (const batch of readLines(input)) {
    for (const line of batch) {
      characters += line.text.length + 1;
      if (!SKIPPED.test(line.text)) lines.push({ ...line, text: line.text.replaceAll("\u00A0", " ") });
    }
    if (characters > MAX_CHARACTERS) throw tooLong(input);
  }
  return lines;
}

/** A name may hold a comma, so one separates only if it stands before a template, in a heading or at a line's end. */
function delimiterOf(lines: readonly Line[]): string {
  const separates = (mark: string): boolean => {
    const afterName = new RegExp(String.raw`^("[^"]*"|[^"\[,;|]*) *[${mark}] *(.*\[[XY]\]|$)`, "i");
    const cellsOf = (text: string): string[] => text.split(mark).map((cell) => cell.replaceAll('"', "").trim());
    return lines.some(({ text }) => afterName.test(text) || (text.includes(mark) && isHeading(cellsOf(text))));
  };
  if (lines.some(({ text }) => text.trim().includes("\t"))) return "\t";
  return [";", ",", "|"].find(separates) ?? "\t";
}

function rowOf(input: Input, { number, text }: Line, delimiter: string): Row {
  if (delimiter === "\t" && !text.includes("\t") && /^[^"]*[,;]/.test(text)) {
    const advice = "Put one label on each line, and a name that holds a comma or semicolon in quotes.";
    throw badLine(input, number, `this may be one label or several. ${advice}`);
  }
  try {
    const [cells = []] = parse(text.trimEnd(), { delimiter, trim: true, relax_quotes: true });
    return { line: number, cells: cells.slice(0, cells.findLastIndex(Boolean) + 1).map((cell) => cell.trim()) };
  } catch (error) {
    throw badLine(input, number, `its quotes do not pair up (${messageOf(error)}).`);
  }
}

/** "name" and "relation" could be labels, so alone on their line they are not taken for a heading. */
function isHeading(cells: readonly string[]): boolean {
  if (cells.length === 1) return /^labels?$/i.test(cells[0]!);
  const has = (pattern: RegExp): boolean => cells.some((cell) => pattern.test(cell));
  return has(NAME_HEADING) && has(new RegExp(`^(${COLUMNS.join("|")})$`, "i"));
}

function fieldsUnder(columns: readonly string[], cells: readonly string[]): Partial<Label> {
  const [template, description] = COLUMNS.map((column) => cells[columns.indexOf(column)]);
  return { name: cells[columns.findIndex((column) => NAME_HEADING.test(column))], template, description };
}

function plainFields([name, ...rest]: readonly string[], delimiter: string, refuse: Refuse): Partial<Label> {
  // A typed template may hold the very comma that sets it off, but what follows its last variable is another column.
  if (rest.length > 1 && (delimiter === "\t" || !/\[[XY]\]/i.test(rest.at(-1)!))) {
    throw refuse(
      'expected a name and a template. For more columns, begin with the heading "label", "template", "description".',
    );
  }
  return { name, template: rest.join(`${delimiter} `) };
}

function labelOf(fields: Partial<Label>, refuse: Refuse): Label {
  const { data: name } = Name.safeParse(fields.name);
  if (!name) throw refuse("expected a label's name of 1 to 200 characters.");
  if (/\[[XY]\]/i.test(name)) throw refuse("expected a label's name first, then a tab or a comma, then its template.");
  const template = fields.template?.replaceAll(/\[[xy]\]/g, (variable) => variable.toUpperCase());
  if (template && !isTemplate(template)) {
    throw refuse(`a template needs both [X] and [Y], as in "[X] works for [Y]", but this one is "${template}".`);
  }
  return { name, ...(template && { template }), ...(fields.description && { description: fields.description }) };
}
