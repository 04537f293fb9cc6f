import { z } from "zod";
import { SpanBounds } from "../../shared/phrase.ts";
import { Name } from "../../shared/schema.ts";
import { MAX_SENTENCE_LENGTH } from "../../shared/sentence.ts";
import type { TypedSpan } from "../../shared/labelled.ts";
import type { Span } from "../../shared/span.ts";
import { splitFinely } from "../../shared/words.ts";
import { offsetsOf } from "../text/offsets.ts";
import { badLine, type Input, type Line, readLines } from "./input.ts";

const End = z.union(
  [
    z.string(),
    z.object({ text: z.string().optional(), spans: z.tuple([SpanBounds]).optional(), type: Name.optional() }),
  ],
  'expected its words, or an object such as {"spans":[[0,3]]} with one span',
);

const PairRecord = z.looseObject({ text: z.string().max(MAX_SENTENCE_LENGTH), head: End, tail: End });

/** A sentence with two mentions to classify. Spans count UTF-16 code units. */
export interface Pair {
  /** The line as it was read. */
  readonly record: Readonly<Record<string, unknown>>;
  readonly text: string;
  readonly head: TypedSpan;
  readonly tail: TypedSpan;
}

/** Reads JSONL with a `text`, a `head` and a `tail` on each line, in batches as they arrive. */
export async function* readPairs(input: Input): AsyncGenerator<Pair[]> {
  for await (const lines of readLines(input)) {
    yield lines.filter(({ text }) => text.trim()).map((line) => pairOf(input, line));
  }
}

function pairOf(input: Input, line: Line): Pair {
  let json: unknown;
  try {
    json = JSON.parse(line.text);
  } catch {
    throw badLine(input, line.number, 'this is not JSON. Expected {"text":…,"head":…,"tail":…} on each line.');
  }
  const { data: record, error } = PairRecord.safeParse(json);
  if (error) {
    const { path, message } = error.issues[0]!;
    throw badLine(input, line.number, `${z.core.toDotPath(path) || "the record"}: ${message}.`);
  }
  const { text } = record;
  const [head, tail] = (["head", "tail"] as const).map((role): TypedSpan => {
    const given = record[role];
    const { type, ...place } = typeof given === "string" ? { text: given, type: undefined } : given;
    const span = spanOf(text, place);
    if (typeof span === "string") throw badLine(input, line.number, `${role}: ${span}.`);
    return { span, type };
  });
  if (head!.span.join() === tail!.span.join()) throw badLine(input, line.number, "head and tail are the same words.");
  return { record: json as Pair["record"], text, head: head!, tail: tail! };
}

/** The span of a head or tail, or what is wrong with it. */
function spanOf(text: string, { text: words, spans }: { text?: string; spans?: [Span] }): Span | string {
  if (spans) {
    const offsets = offsetsOf(text);
    const [[start, end]] = spans;
    if (end > offsets.codePoints) return `its span ends at ${end}, but the text has ${offsets.codePoints} code points`;
    const span: Span = [offsets.toCodeUnits(start), offsets.toCodeUnits(end)];
    const there = text.slice(...span);
    if (!there.trim()) return "its span holds no text";
    return words === undefined || words === there ? span : `its span holds "${there}", not "${words}"`;
  }
  if (!words?.trim()) return "it has neither text nor spans";
  const all = splitFinely(text);
  const ends = new Set(all.map(([, end]) => end));
  const [first, second] = all.filter(([start]) => text.startsWith(words, start) && ends.has(start + words.length));
  if (first && !second) return [first[0], first[0] + words.length];
  return `"${words}" ${first ? "occurs more than once in" : "is no run of whole words of"} the text, so give its spans`;
}
