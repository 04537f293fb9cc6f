import { overlap } from "../../../shared/phrase.ts";
import type { Span } from "../../../shared/span.ts";
import { DocumentBuilder } from "../builder.ts";
import { flatten, type Link } from "../flatten.ts";
import { type Input, readLines } from "../input.ts";
import { addPair, type Pair, pairsOf } from "../pair-records.ts";
import { type Placed, type Reader, readRecords, RecordFault } from "../reading.ts";
import { onOneLine, type StartWriter } from "../writing.ts";

const TAG = /<\/?e[12]>/g;
const STARTS_RECORD = /^\s*\d+\s.*<e[12]>/s;

/** The line of a sentence, and the filled lines after it. */
interface Lines extends Placed {
  readonly lines: string[];
}

async function* recordsOf(input: Input): AsyncGenerator<Lines[]> {
  let open: Lines | undefined;
  for await (const lines of readLines(input)) {
    const records: Lines[] = [];
    for (const { number, text } of lines) {
      const startsRecord = text.trim() && (!open || STARTS_RECORD.test(text));
      if (open && (startsRecord || !text.trim())) records.push(open);
      if (startsRecord) open = { place: `line ${number}`, lines: [] };
      if (text.trim()) open!.lines.push(text.trim());
      else open = undefined;
    }
    yield records;
  }
  if (open) yield [open];
}

export const read: Reader = (reading) =>
  readRecords(reading, recordsOf(reading.input), ({ lines: [first = "", ...rest] }, open) => {
    const [, id, quoted = ""] = /^(\d+)\s+(.*)$/s.exec(first) ?? [];
    const tagged = quoted.replace(/^"(.*)"$/s, "$1");
    const tags = new Map<string, number>();
    let removed = 0;
    const text = tagged.replaceAll(TAG, (tag, offset: number) => {
      tags.set(tag, offset - removed);
      removed += tag.length;
      return "";
    });
    const spans = ["e1", "e2"].map((name): Span => [tags.get(`<${name}>`) ?? NaN, tags.get(`</${name}>`) ?? NaN]);
    if (removed !== "<e1></e1><e2></e2>".length || !spans.every(([start, end]) => start < end)) {
      throw new RecordFault("expected a number, a tab and a sentence that has <e1>…</e1> and <e2>…</e2> once each.");
    }
    const { comment = [], relation = [] } = Object.groupBy(rest, (line) =>
      /^comment:?/i.test(line) ? "comment" : "relation",
    );
    if (relation.length > 1) throw new RecordFault(`expected one label and a comment, but found "${relation[1]}" too.`);
    const remark = comment.join(" ").replace(/^comment:?\s*/i, "");
    const metadata = { id: Number(id), ...(remark && { comment: remark }) };
    // Each pair of a sentence has a number of its own, and the first stands for all.
    const isContinued = open instanceof DocumentBuilder && open.text === text && !remark;
    const builder = isContinued
      ? open
      : new DocumentBuilder({ text, bounds: text.trim() ? [[0, text.length]] : [], metadata, isPart: true });
    const [head, tail] = spans.map((span) => builder.addMention([span]));
    return addPair(reading, builder, { head: head!, tail: tail!, relation: relation[0] });
  });

function obstacleTo({ head, tail }: Link): string | undefined {
  if (overlap(head.spans, tail.spans) > 0) return "their head and tail overlap";
  return head.sentence.text.search(TAG) >= 0 ? "their sentence holds a tag such as <e1>" : undefined;
}

function linesOf({ head, tail, label }: Pair): { tagged: string; relation: string } {
  const { text, start } = head.sentence;
  const [first, second] = head.extent[0] < tail.extent[0] ? [head, tail] : [tail, head];
  const cuts = [start, ...first.extent, ...second.extent];
  const pieces = ["<e1>", "</e1>", "<e2>", "</e2>", ""].map(
    (tag, index) => text.slice(cuts[index]! - start, (cuts[index + 1] ?? Infinity) - start) + tag,
  );
  const relation = label === undefined ? "Other" : `${label}(${first === head ? "e1,e2" : "e2,e1"})`;
  return { tagged: onOneLine(pieces.join("")), relation: onOneLine(relation) };
}

export const write: StartWriter = (writing) => {
  const numbers = new Set<number>();
  let next = 1;

  /** The number that a sentence was imported with, if that is still free. */
  function numberFor(wanted: unknown): number {
    while (numbers.has(next)) next++;
    const number =
      typeof wanted === "number" && Number.isSafeInteger(wanted) && wanted >= 0 && !numbers.has(wanted) ? wanted : next;
    numbers.add(number);
    return number;
  }

  return {
    open: () => ({
      add(document) {
        const { id, comment, ...others } = document.header.metadata ?? {};
        const header = { ...document.header, metadata: Object.keys(others).length > 0 ? others : undefined };
        const flat = flatten(writing, { spacing: true }, { ...document, header }, obstacleTo);
        const remark = typeof comment === "string" ? ` ${onOneLine(comment)}` : "";
        return pairsOf(writing, flat, "all").flatMap(({ sentence, pairs }) => {
          if (sentence.text.search(TAG) >= 0) return [];
          if (onOneLine(sentence.text) !== sentence.text)
            writing.lose("Sentences get spaces for their line breaks and tabs");
          return pairs
            .map(linesOf)
            .map(({ tagged, relation }) => `${numberFor(id)}\t"${tagged}"\r\n${relation}\r\nComment:${remark}\r\n\r\n`);
        });
      },
    }),
  };
};
