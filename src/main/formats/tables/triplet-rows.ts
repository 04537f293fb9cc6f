import { Origin, Status } from "../../../shared/decision.ts";
import type { Metadata } from "../../../shared/document.ts";
import type { Phrase } from "../../../shared/phrase.ts";
import { MAX_SENTENCE_LENGTH } from "../../../shared/sentence.ts";
import type { Span } from "../../../shared/span.ts";
import { offsetsOf } from "../../text/offsets.ts";
import { confidenceOf, DocumentBuilder } from "../builder.ts";
import { findPhrases, findWords } from "../find-words.ts";
import { type Reading, RecordFault } from "../reading.ts";
import { ATTRIBUTE_PREFIX, cellText, type Columns, type Role, withoutGuard } from "./columns.ts";

const YES = /^(true|yes|y|1|x)$/i;

/** The head or tail between the offsets that a row gives, which count code points. */
function phraseBetween(text: string, words: string, start: string, end: string): Phrase | undefined {
  if (!/^\d+(\.0*)?$/.test(start) || !/^\d+(\.0*)?$/.test(end)) return undefined;
  const offsets = offsetsOf(text);
  const [from, to] = [offsets.toCodeUnits(Number(start)), offsets.toCodeUnits(Number(end))];
  const [found] = findPhrases(text.slice(from, to), [words]);
  const spans = found!.spans.map(([first, last]): Span => [from + first, from + last]);
  return spans.length > 0 ? { text: found!.text, spans } : undefined;
}

/** Gives a function that makes a document of one triplet from a row. Rows with the same text add up. */
export function tripletRowReader(
  { input, log }: Reading,
  columns: Columns,
  sample: readonly Metadata[],
): (row: Metadata) => DocumentBuilder {
  // Only an export has offsets, and only there does an apostrophe guard a cell against spreadsheets.
  const plain = (cell: unknown): string => (columns.headStart ? withoutGuard(cellText(cell)) : cellText(cell));
  const cellOf = (row: Metadata, role: Role): string => (columns[role] === undefined ? "" : plain(row[columns[role]]));
  const inText = sample.filter((row) => findWords(cellOf(row, "text"), cellOf(row, "relation").trim()).length > 0);
  const hasPhrases = columns.label !== undefined || 2 * inText.length > sample.length;
  if (!columns.text)
    log.note(`${input.place}: the table has no column of text, so each triplet's own words make its sentence.`);
  else if (!columns.label)
    log.note(
      `${input.place}: the relations are taken as ${hasPhrases ? "phrases, since most occur" : "labels, since most do not occur"} in their text.`,
    );

  return (row) => {
    const cell = (role: Role): string => cellOf(row, role).trim();
    const [headWords, relationWords, tailWords] = [cell("head"), cell("relation"), cell("tail")];
    const name = cell("label") || (hasPhrases ? "" : relationWords);
    const text = columns.text
      ? cellOf(row, "text")
      : [headWords, relationWords || name, tailWords].filter(Boolean).join(" ");
    if (!text.trim()) throw new RecordFault(`the column "${columns.text ?? columns.head}" is empty.`);
    const status = Status.safeParse(cell("status").toLowerCase()).data;
    const origin = Origin.safeParse(cell("origin").toLowerCase()).data;
    const confidence = cell("confidence") ? confidenceOf(Number(cell("confidence").replace(",", "."))) : undefined;
    const { attributes, metadata } = otherCells(
      row,
      {
        ...columns,
        id: undefined,
        ...(!status && { status: undefined }),
        ...(!origin && { origin: undefined }),
        ...(confidence === undefined && { confidence }),
      },
      plain,
    );
    const bounds =
      columns.text && !columns.headStart
        ? undefined
        : text.length <= MAX_SENTENCE_LENGTH
          ? [[0, text.length] as Span]
          : undefined;
    const builder = new DocumentBuilder({ name: cell("document") || undefined, text, bounds, metadata, isPart: true });
    if (cell("status") && !status)
      log.note(
        `${input.place}: a status other than accepted, suggested or rejected is kept as metadata, and its triplet is accepted.`,
      );
    if (YES.test(cell("reviewed"))) builder.reviewed = {};
    if (!headWords && !relationWords && !name && !tailWords) return builder;
    if (!headWords || !(relationWords || name)) {
      builder.loseTriplet(`the ${headWords ? "relation" : "head"} is empty.`);
      return builder;
    }

    const isUnrelated = /^no[_ ]relation$/i.test(name);
    const [foundHead, relation, foundTail] = findPhrases(text, [headWords, hasPhrases ? relationWords : "", tailWords]);
    function endOf(role: "head" | "tail", words: string, found: Phrase): Phrase {
      const stated = phraseBetween(text, words, cell(`${role}Start`), cell(`${role}End`));
      const phrase = stated ?? found;
      if (words && phrase.spans.length === 0)
        builder.problems.push(`the ${role} "${words}" is not in the text, and is kept without a place in it.`);
      else if (!stated && cell(`${role}Start`))
        builder.problems.push(`the ${role} "${words}" is not at its offsets, and was moved to where it is.`);
      const type = cell(`${role}Type`);
      if (phrase.spans.length > 0 && (type || isUnrelated))
        builder.addMention(phrase.spans, { type, status: status && status !== "accepted" ? "suggested" : undefined });
      return phrase;
    }
    const [head, tail] = [endOf("head", headWords, foundHead!), endOf("tail", tailWords, foundTail!)];
    if (isUnrelated) return builder;
    builder.addTriplet({
      head,
      relation: relation!.text ? relation : undefined,
      tail,
      label: name,
      status: status ?? "accepted",
      origin: origin ?? "import",
      confidence,
      attributes,
    });
    return builder;
  };
}

/** The cells that say nothing about the triplet's words: its attributes, and the document's metadata. */
function otherCells(
  row: Metadata,
  columns: Columns,
  plain: (cell: unknown) => string,
): { attributes: Record<string, string | boolean>; metadata: Metadata } {
  const taken = new Set(Object.values(columns));
  const others = Object.entries(row).filter(([column]) => !taken.has(column));
  const { attribute = [], other = [] } = Object.groupBy(others, ([column]) =>
    column.startsWith(ATTRIBUTE_PREFIX) ? "attribute" : "other",
  );
  const valueOf = (cell: string): string | boolean => (/^(true|false)$/i.test(cell) ? YES.test(cell) : cell);
  return {
    attributes: Object.fromEntries(
      attribute.map(([column, cell]) => [column.slice(ATTRIBUTE_PREFIX.length), valueOf(plain(cell))]),
    ),
    metadata: Object.fromEntries(
      other.map(([column, cell]) => [plain(column), typeof cell === "string" ? plain(cell) : cell]),
    ),
  };
}
