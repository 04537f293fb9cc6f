import type { Origin, Status } from "../../shared/decision.ts";
import type { DocumentHeader } from "../../shared/document.ts";
import { fold } from "../../shared/fold.ts";
import type { Mention } from "../../shared/mention.ts";
import type { Attributes } from "../../shared/schema.ts";
import type { Sentence } from "../../shared/sentence.ts";
import type { Span } from "../../shared/span.ts";
import type { Triplet } from "../../shared/triplet.ts";
import type { Shard } from "./stored.ts";

// An outline as its index file holds it. Rows take a third of the room of objects, and of the time to parse.

export type EndSpans = readonly [head: readonly Span[], tail: readonly Span[]];

export type TripletRow = readonly [
  head: string,
  relation: string | null,
  tail: string,
  label: string | null,
  status: Status,
  origin: Origin,
  confidence: number | null,
  attributes: Attributes | null,
  spans: EndSpans | null,
];

export type SentenceRow = readonly [
  start: number,
  flags: number,
  suggestedBy: string | null,
  triplets: readonly TripletRow[],
  mentions: readonly Mention[],
];

export type DocumentRow = readonly [header: DocumentHeader, sentences: readonly SentenceRow[]];

export const FLAGS = { reviewed: 1, flagged: 2, audit: 4, submitted: 8 };

export function tripletRow(sentence: Sentence, triplet: Triplet): TripletRow {
  const { head, relation, tail, label = null, status, origin, confidence = null, attributes = null } = triplet;
  const reachesBack = [head, tail].some(({ spans }) => spans[0] && spans[0][0] < sentence.start);
  const mayHaveEntity = reachesBack || sentence.mentions.some((mention) => mention.entity);
  const spans = mayHaveEntity ? ([head.spans, tail.spans] as const) : null;
  return [head.text, relation?.text ?? null, tail.text, label, status, origin, confidence, attributes, spans];
}

export function sentenceRow(sentence: Sentence): SentenceRow {
  const { start, suggestedBy = null, triplets, mentions } = sentence;
  const flags =
    (sentence.reviewed ? FLAGS.reviewed : 0) |
    (sentence.flagged || sentence.note !== undefined ? FLAGS.flagged : 0) |
    (sentence.audit ? FLAGS.audit : 0) |
    (sentence.submissions ? FLAGS.submitted : 0);
  return [start, flags, suggestedBy, triplets.map((triplet) => tripletRow(sentence, triplet)), mentions];
}

export function documentRows({ documents, sentences }: Shard): DocumentRow[] {
  const byDocument = Map.groupBy(sentences, ({ document }) => document);
  return documents.map((header) => [header, byDocument.get(header.id)?.map(sentenceRow) ?? []]);
}

/** The folded sentences, each ended by a line feed, of which folding leaves no others. */
export function foldedText({ sentences }: Shard): string {
  return sentences.map(({ text }) => `${fold(text)}\n`).join("");
}
