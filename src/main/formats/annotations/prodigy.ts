import { z } from "zod";
import { Metadata } from "../../../shared/document.ts";
import type { Phrase } from "../../../shared/phrase.ts";
import { offsetsOf } from "../../text/offsets.ts";
import { DocumentBuilder } from "../builder.ts";
import { type Claim, placeClaims } from "../claims.ts";
import { countOverlaps, cutsOf, type FlatDocument, flatten, metadataWithName, passesAsAnnotated } from "../flatten.ts";
import { fieldsOf, readJsonRecords } from "../json-records.ts";
import { SPANS_AND_LINKS } from "../losses.ts";
import type { Reader } from "../reading.ts";
import { type Token, tokenise, tokenRange } from "../tokens.ts";
import { jsonLines, type StartWriter } from "../writing.ts";

const Range = z.object({ start: z.int(), end: z.int() });
const Marked = Range.extend({ text: z.string().nullish(), label: z.string().nullish() });
const Relation = z.object({
  head: z.int().nullish(),
  child: z.int().nullish(),
  head_span: Marked.partial().nullish(),
  child_span: Marked.partial().nullish(),
  label: z.string().nullish(),
});
const Task = z.object({
  text: z.string(),
  /** Checked one by one, and only if a relation needs them. */
  tokens: z.custom<unknown[]>(Array.isArray, "expected a list").nullish(),
  spans: z.array(Marked).nullish(),
  relations: z.array(Relation).nullish(),
  answer: z.enum(["accept", "reject", "ignore"]).nullish(),
  meta: Metadata.nullish(),
  _annotator_id: z.string().nullish(),
  _session_id: z.string().nullish(),
});
type Task = z.infer<typeof Task>;
type Marked = z.infer<typeof Marked>;

/** An end is its own span, or else the listed span that holds its token, or else that token. */
function endOf(
  { tokens, spans }: Task,
  relation: z.infer<typeof Relation>,
  role: "head" | "child",
): Marked | undefined {
  const { start, end, text, label } = (role === "head" ? relation.head_span : relation.child_span) ?? {};
  if (start !== undefined && end !== undefined) return { start, end, text, label };
  const token = Range.safeParse(tokens?.[relation[role] ?? -1]).data;
  return token && (spans?.find((span) => span.start <= token.start && token.end <= span.end) ?? token);
}

export const read: Reader = (reading) =>
  readJsonRecords(reading, Task, (task, extra) => {
    const { text, answer, meta } = task;
    // Prodigy's own keys, which start with "_", describe the task rather than the text.
    const builder = new DocumentBuilder({
      text,
      metadata: { ...fieldsOf(extra, (key) => !key.startsWith("_")), ...meta },
    });
    const relations = (task.relations ?? []).map((relation) => ({
      label: relation.label,
      ends: [endOf(task, relation, "head"), endOf(task, relation, "child")],
    }));
    if (answer === "reject" || answer === "ignore") {
      builder.problems.push(`its answer is "${answer}", so only its text is taken.`);
      return builder;
    }
    const status = answer ? "accepted" : "suggested";
    const keyOf = ({ start, end }: Marked): string => `${start} ${end}`;
    const byKey = new Map<string, Marked>();
    for (const ends of [task.spans ?? [], ...relations.map((relation) => relation.ends)]) {
      for (const end of ends) if (end && !byKey.has(keyOf(end))) byKey.set(keyOf(end), end);
    }
    const marked = [...byKey.values()];
    const claims = marked.map(({ start, end, text: covered }): Claim => ({
      name: "the span",
      spans: [[start, end]],
      text: covered,
    }));
    const phrases = new Map<string, Phrase>();
    for (const [index, spans] of placeClaims(builder, claims, "code-points").entries()) {
      if (spans) phrases.set(keyOf(marked[index]!), builder.addMention(spans, { type: marked[index]!.label, status }));
    }
    for (const [index, { label, ends }] of relations.entries()) {
      const [head, tail] = ends.map((end) => end && phrases.get(keyOf(end)));
      if (head && tail) builder.addTriplet({ head, tail, label: label ?? undefined, status });
      else builder.loseTriplet(`the ${head ? "child" : "head"} of relations[${index}] is missing.`);
    }
    const annotator = task._annotator_id ?? task._session_id;
    if (answer && task.relations) builder.reviewed = annotator ? { annotator } : {};
    return builder;
  });

/** As in spaCy, the tokens spell the whole text: whatever lies between two words, but for one space, is a token too. */
function allTokens({ text, header, mentions }: FlatDocument): Token[] {
  const starts = new Set(mentions.map(({ extent }) => extent[0]));
  const ends = new Set(mentions.map(({ extent }) => extent[1]));
  const tokens: Token[] = [];
  let offset = 0;
  function fillUpTo(end: number): void {
    while (offset < end) {
      const followsToken = offset > 0 && tokens.at(-1)!.start + tokens.at(-1)!.text.length === offset;
      let stop = offset + 1;
      if (text[offset] !== " " || !followsToken || starts.has(offset) || ends.has(stop)) {
        while (stop < end && !starts.has(stop) && !ends.has(stop)) stop++;
        tokens.push({ text: text.slice(offset, stop), start: offset });
      }
      offset = stop;
    }
  }
  for (const word of tokenise({ text, start: 0 }, header.tokenised === true, cutsOf(mentions))) {
    fillUpTo(word.start);
    tokens.push(word);
    offset = word.start + word.text.length;
  }
  fillUpTo(text.length);
  return tokens;
}

export const write: StartWriter = (writing) => ({
  open: () =>
    jsonLines((document) => {
      const flat = flatten(writing, SPANS_AND_LINKS, document);
      writing.lose(
        "Mentions overlap another, which Prodigy's view of relations may not show",
        countOverlaps(flat.mentions),
      );
      const offsets = offsetsOf(flat.text);
      const words = allTokens(flat);
      const tokens = words.map(({ text, start }, id) => {
        const end = start + text.length;
        return {
          id,
          text,
          start: offsets.toCodePoints(start),
          end: offsets.toCodePoints(end),
          ws: end < (words[id + 1]?.start ?? flat.text.length),
        };
      });
      const spans = flat.mentions.map(({ extent, type }) => {
        const [first, afterLast] = tokenRange(words, extent);
        return {
          start: offsets.toCodePoints(extent[0]),
          end: offsets.toCodePoints(extent[1]),
          token_start: first,
          token_end: afterLast - 1,
          label: type,
        };
      });
      const relations = flat.links.map(({ head, tail, label }) => {
        const [head_span, child_span] = [spans[head.index]!, spans[tail.index]!];
        return { head: head_span.token_end, child: child_span.token_end, head_span, child_span, label };
      });
      // A task without an answer is one to annotate, with its spans and relations as suggestions.
      const isAnswered = passesAsAnnotated(
        writing,
        flat,
        flat.links.some(({ triplet }) => triplet.status === "accepted"),
      );
      return [
        {
          text: flat.text,
          meta: metadataWithName(flat.header),
          tokens,
          spans,
          relations,
          answer: isAnswered ? "accept" : undefined,
        },
      ];
    }),
});
