// Sentences made from patterns, model-labelled: short statements, denials, lists, and mentions that merely co-occur.
import { oneOf, type Random, shuffled } from "../../src/main/nn/random.ts";
import type { LabelledSentence, LabelledSpans } from "../../src/shared/labelled.ts";
import type { Span } from "../../src/shared/span.ts";
import { reviewed } from "./datasets.ts";
import { FILLERS, type Relation, UNRELATED } from "./relations.ts";

const OPENINGS = [
  "",
  "",
  "",
  "",
  "Last spring, ",
  "According to the report, ",
  "In 2016, ",
  "Officials confirmed that ",
  "It is well known that ",
  "As expected, ",
];
const CLOSINGS = ["", "", "", "", " last year", " in March", ", the study found", " for a while", ", sources said"];
const JOINS = [", and ", ", while ", "; ", ", but ", ", whereas "];
const DENYING_OPENINGS = [
  "it is not true that ",
  "there is no evidence that ",
  "a spokesperson denied that ",
  "nobody knows whether ",
];
const AUXILIARY = /\b(?:is|was|are|were|has|had) /;

export interface Clause {
  /** With "[X]" and "[Y]". */
  readonly pattern: string;
  readonly label: string;
  readonly head: string;
  /** Several make a list. */
  readonly tails: readonly string[];
  readonly holds: boolean;
}

function denied(statement: string, random: Random): string {
  const marked = statement.includes("~") ? statement : statement.replace(AUXILIARY, "$&~");
  if (!marked.includes("~") || random() < 0.25) return oneOf(DENYING_OPENINGS, random) + marked.replace("~", "");
  return marked.replace("~", /\b(?:is|was|are|were|has|had) ~/.test(marked) && random() < 0.7 ? "not " : "never ");
}

/** The clause stated, denied, or with its two mentions in an unrelated frame. */
export function varied(clause: Omit<Clause, "holds">, random: Random): Clause {
  const draw = random();
  if (draw < 0.68) return { ...clause, pattern: clause.pattern.replace("~", ""), holds: true };
  return { ...clause, pattern: draw < 0.84 ? denied(clause.pattern, random) : oneOf(UNRELATED, random), holds: false };
}

export function clauseOf({ names, head, tail, statements }: Relation, random: Random): Clause {
  const subject = oneOf(FILLERS[head].split("|"), random);
  const others = shuffled(
    FILLERS[tail].split("|").filter((each) => each !== subject),
    random,
  );
  const pattern = oneOf(statements.split("|"), random);
  const count = pattern.endsWith("[Y]") && random() < 0.25 ? oneOf([2, 2, 3], random) : 1;
  return varied({ pattern, label: names.split("|")[0]!, head: subject, tails: others.slice(0, count) }, random);
}

/** The triplets of clauses that do not hold are rejected. */
export function sentenceOf(clauses: readonly Clause[], random: Random): LabelledSentence {
  let text = oneOf(OPENINGS, random);
  const write = (words: string): Span => [text.length, (text += words).length];
  const [accepted, rejected]: LabelledSpans[][] = [[], []];
  for (const [index, { pattern, label, head, tails, holds }] of clauses.entries()) {
    if (index > 0) write(oneOf(JOINS, random));
    const [heads, ends]: Span[][] = [[], []];
    for (const part of pattern.replace(/\s*\.$/, "").split(/(\[[XY]\])/)) {
      if (part === "[X]") heads!.push(write(head));
      else if (part !== "[Y]") write(part);
      else {
        for (const [place, tail] of tails.entries()) {
          if (place > 0) write(place === tails.length - 1 ? " and " : ", ");
          ends!.push(write(tail));
        }
      }
    }
    (holds ? accepted : rejected)!.push(...ends!.map((tail) => ({ head: heads![0]!, tail, label })));
  }
  text = `${text[0]!.toUpperCase()}${text.slice(1)}${oneOf(CLOSINGS, random)}.`;
  const mentions = [...accepted!, ...rejected!].flatMap(({ head, tail }) => [{ span: head }, { span: tail }]);
  return { ...reviewed(text, accepted!, mentions), rejected: rejected! };
}

/** Replaces a range of the text. No span may begin or end inside it. */
function spliced<Sentence extends LabelledSentence & { masked?: readonly LabelledSpans[] }>(
  sentence: Sentence,
  [start, end]: Span,
  words: string,
): Sentence {
  const shift = words.length - (end - start);
  const move = ([from, to]: Span): Span => [from >= end ? from + shift : from, to > end ? to + shift : to];
  const moved = (triplets: readonly LabelledSpans[] = []): LabelledSpans[] =>
    triplets.map(({ head, tail, label }) => ({ head: move(head), tail: move(tail), label }));
  return {
    ...sentence,
    text: sentence.text.slice(0, start) + words + sentence.text.slice(end),
    accepted: moved(sentence.accepted),
    rejected: moved(sentence.rejected),
    masked: moved(sentence.masked),
    mentions: sentence.mentions.map((mention) => ({ ...mention, span: move(mention.span) })),
  };
}

/** Closes the gaps that tokenising left around hyphens within a mention or outside all, as raw text has them. */
export function rejoined<Sentence extends LabelledSentence>(sentence: Sentence): Sentence {
  const bounds = new Set(
    [
      ...sentence.accepted.flatMap(({ head, tail }) => [head, tail]),
      ...sentence.mentions.map(({ span }) => span),
    ].flat(),
  );
  const gaps = Array.from(sentence.text.matchAll(/(?<=\p{L}) - (?=\p{L})/gu), ({ index }): Span => [index, index + 3]);
  return gaps
    .filter((gap) => !gap.some((offset) => bounds.has(offset)))
    .reduceRight((result, gap) => spliced(result, gap, "-"), sentence);
}

/** A real sentence with its one triplet denied, if a single auxiliary stands between the two mentions and near both. */
export function deniedSentence(sentence: LabelledSentence, random: Random): LabelledSentence | undefined {
  const { head, tail } = sentence.accepted[0]!;
  const start = Math.min(head[1], tail[1]);
  const between = sentence.text.slice(start, Math.max(head[0], tail[0]));
  const auxiliary = /^ (?:is|was|are|were) (?=(?:[a-z]+ ){1,5}$)/.exec(between)?.[0];
  if (!auxiliary || sentence.accepted.length > 1 || /\b(?:and|not|never|who|which)\b/.test(between)) return undefined;
  const at = start + auxiliary.length;
  const result = spliced(sentence, [at - 1, at], oneOf([" not ", " never "], random));
  return {
    ...result,
    accepted: [],
    rejected: result.accepted,
    mentions: [result.accepted[0]!.head, result.accepted[0]!.tail].map((span) => ({ span })),
  };
}
