import type { Entity } from "../../../shared/entity.ts";
import type { Phrase } from "../../../shared/phrase.ts";
import type { AttributeValue } from "../../../shared/schema.ts";
import type { Span } from "../../../shared/span.ts";
import { DocumentBuilder, knownEntity } from "../builder.ts";
import { type Claim, placeClaims } from "../claims.ts";
import { badInput, readText } from "../input.ts";
import { type Reader, readWhole, RecordFault } from "../reading.ts";

/** The attribute that holds an annotator's note. */
export const NOTE = "note";

/** The knowledge base that an export names for an external id that names none. */
export const NO_DATABASE = "Entity";

interface Line {
  readonly number: number;
  readonly id: string;
  /** The words of the second field, of which the first is a type. */
  readonly words: string[];
  readonly text: string;
}

/** An id, a tab, fields and perhaps a tab and a text. */
const LINE = /^\s*([TREAMN#*]\S*)\t([^\t]*)(?:\t(.*))?$/s;

function parseLines(annotations: string): Line[] {
  const lines: Line[] = [];
  for (const [index, line] of annotations.split(/\r\n|\r|\n/).entries()) {
    const match = LINE.exec(line);
    const fields = match?.[2]!.trim();
    if (match && fields)
      lines.push({ number: index + 1, id: match[1]!, words: fields.split(/ +/), text: match[3] ?? "" });
    else if (line.trim())
      throw new RecordFault(`line ${index + 1} should be an id such as T1, a tab and an annotation.`);
  }
  return lines;
}

function claimOf({ number, id, words, text }: Line): Claim {
  const ranges = words.slice(1).join(" ");
  if (!/^\d+ \d+(; ?\d+ \d+)*$/.test(ranges))
    throw new RecordFault(`line ${number} should have a type, a start and an end.`);
  const spans = ranges.split(";").map((range) => range.trim().split(" ").map(Number) as unknown as Span);
  return { name: `${id} in line ${number}`, spans, text };
}

/** brat cuts a span at each line break, and Tercet does not. */
function joinedAtLineBreaks(text: string, spans: readonly Span[]): Span[] {
  const joined: Span[] = [];
  for (const [start, end] of spans) {
    const last = joined.at(-1);
    if (last && /^\s*[\r\n]\s*$/.test(text.slice(last[1], start))) joined[joined.length - 1] = [last[0], end];
    else joined.push([start, end]);
  }
  return joined;
}

function annotate(builder: DocumentBuilder, lines: readonly Line[]): void {
  const byKind = Object.groupBy(lines, ({ id }) => (id.startsWith("M") ? "A" : id[0]!));
  const { T: texts = [], R: relations = [], A: flags = [], N: references = [], "#": notes = [] } = byKind;
  const values = Map.groupBy([...flags, ...notes], ({ words }) => words[1]);
  const referenced = Map.groupBy(references, ({ words }) => words[1]);
  const used = new Set<Line>();

  function attributesOf(id: string): Record<string, AttributeValue> {
    const entries = (values.get(id) ?? []).map((line) => {
      used.add(line);
      return line.id.startsWith("#") ? [NOTE, line.text.trim()] : [line.words[0], line.words[2] ?? true];
    });
    return Object.fromEntries(entries);
  }

  function entityOf(id: string, covered: string): Entity | undefined {
    const [line] = referenced.get(id) ?? [];
    if (!line?.words[2]) return undefined;
    used.add(line);
    return knownEntity(line.words[2].replace(`${NO_DATABASE}:`, ""), line.text.trim() || covered);
  }

  const phrases = new Map<string, Phrase>();
  for (const [index, placed] of placeClaims(builder, texts.map(claimOf), "code-points").entries()) {
    if (!placed) continue;
    const { id, words, text } = texts[index]!;
    const details = { type: words[0], attributes: attributesOf(id), entity: entityOf(id, text) };
    phrases.set(id, builder.addMention(joinedAtLineBreaks(builder.text, placed), details));
  }

  function link({ number, id, words: [label] }: Line, ends: readonly string[]): void {
    const [head, tail] = ends.map((end) => phrases.get(end));
    if (head && tail) builder.addTriplet({ head, tail, label, attributes: attributesOf(id) });
    else
      builder.loseTriplet(
        `line ${number} names ${ends[head ? 1 : 0] ?? "only one argument"}, which is no span of the text.`,
      );
  }

  for (const line of relations) {
    const roles = line.words.slice(1, 3);
    if (/^arg2:/i.test(roles[0] ?? "")) roles.reverse();
    link(
      line,
      roles.map((role) => role.replace(/^.*:/, "")),
    );
  }
  for (const line of byKind["*"] ?? []) {
    for (let index = 2; index < line.words.length; index++) link(line, line.words.slice(index - 1, index + 1));
  }
  for (const { number, id } of byKind.E ?? [])
    builder.problems.push(`line ${number}: the event ${id} is left out, and its trigger stays as a mention.`);
  for (const line of [...flags, ...references, ...notes].filter((other) => !used.has(other))) {
    builder.problems.push(
      `line ${line.number}: ${line.id} is left out, as ${line.words[1] ?? "its target"} cannot hold it.`,
    );
  }
  if (lines.length > 0) builder.reviewed = {};
}

export const read: Reader = async function* (reading) {
  const { input, partner } = reading;
  if (!partner)
    throw badInput(input, "brat's annotations need their text, in a .txt file of the same name. Import both.");
  const [annotations, text] = [await readText(input), await readText(partner)];
  yield* readWhole(reading, () => {
    const builder = new DocumentBuilder({ name: partner.name, text });
    annotate(builder, parseLines(annotations));
    return builder;
  });
};
