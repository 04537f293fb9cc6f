import type { Origin, Status } from "../../shared/decision.ts";
import type { AnnotatedDocument } from "../../shared/document.ts";
import { homeOf, indexAt } from "../../shared/edits/passage.ts";
import type { Mention } from "../../shared/mention.ts";
import { type Phrase, phraseAt, spansKey, tidySpans } from "../../shared/phrase.ts";
import { MAX_SENTENCE_LENGTH, type Sentence } from "../../shared/sentence.ts";
import type { Span } from "../../shared/span.ts";
import { spansOf, type Triplet } from "../../shared/triplet.ts";
import { newId } from "../text/ids.ts";
import { type Offsets, offsetsOf } from "../text/offsets.ts";
import type { DocumentRecord, MentionRecord, TripletRecord } from "./jsonl-record.ts";
import { findSentences, MAX_DOCUMENT_LENGTH, plainDocument } from "./plain-document.ts";

/** What is wrong with a record. The reader adds the file and the line. */
export class RecordFault extends Error {}

/** One record while it is read. Each `field` below names a place in it, for messages. */
interface Reading {
  readonly text: string;
  readonly offsets: Offsets;
  readonly entityIds: ReadonlySet<string>;
  readonly tripletIds: Set<string>;
  /** By the key of their spans. */
  readonly mentions: Map<string, Mention>;
}

export async function documentOf(
  name: string,
  record: DocumentRecord,
  signal?: AbortSignal,
): Promise<AnnotatedDocument> {
  const { text } = record;
  if (text.length > MAX_DOCUMENT_LENGTH) {
    throw new RecordFault(`text: more than ${MAX_DOCUMENT_LENGTH.toLocaleString("en")} characters.`);
  }
  const entities = (record.entities ?? []).map(({ id, name, aliases, externalId }) => {
    return { id, name, aliases: aliases ?? [], externalId: externalId ?? undefined };
  });
  const entityIds = new Set(entities.map(({ id }) => id));
  const reading: Reading = { text, offsets: offsetsOf(text), entityIds, tripletIds: new Set(), mentions: new Map() };

  record.mentions?.forEach((mention, index) => {
    const field = `mentions[${index}]`;
    addMention(reading, field, readPhrase(reading, field, mention), mention, { status: "accepted", origin: "import" });
  });
  const triplets = (record.triplets ?? []).map((triplet, index) => readTriplet(reading, `triplets[${index}]`, triplet));
  const mentions = [...reading.mentions.values()];

  const bounds = record.sentences?.length
    ? readBounds(reading, record.sentences)
    : keepWhole(await findSentences(text, signal), [...triplets.flatMap(spansOf), ...mentions.flatMap((m) => m.spans)]);
  const { header, sentences } = plainDocument(name, text, bounds);
  if (sentences.length === 0) return { header, sentences, entities: [] };
  for (const triplet of triplets) homeOf(sentences, spansOf(triplet)).triplets.push(triplet);
  for (const mention of mentions) homeOf(sentences, mention.spans).mentions.push(mention);
  markSentences(reading, record, sentences);
  return { header: { ...header, metadata: record.metadata ?? undefined }, sentences, entities };
}

function readSpan({ offsets }: Reading, field: string, [start, end]: Span): Span {
  if (end > offsets.codePoints) {
    throw new RecordFault(`${field}: [${start}, ${end}] lies beyond the text's ${offsets.codePoints} code points.`);
  }
  return [offsets.toCodeUnits(start), offsets.toCodeUnits(end)];
}

function readPhrase(reading: Reading, field: string, record: NonNullable<TripletRecord["relation"]>): Phrase {
  if (!record.spans?.length) return { text: record.text ?? "", spans: [] };
  const spans = record.spans.map((span) => readSpan(reading, field, span));
  const phrase = phraseAt({ text: reading.text, start: 0 }, spans);
  const stated = record.text ?? phrase.text;
  if (stated !== phrase.text && letters(stated) !== letters(phrase.text)) {
    const found = `its spans hold ${JSON.stringify(phrase.text)}, not ${JSON.stringify(stated)}`;
    throw new RecordFault(`${field}: ${found}. Offsets count code points from 0 and leave out the end.`);
  }
  return phrase;
}

function letters(text: string): string {
  return text.replaceAll(/\s/g, "").normalize();
}

function addMention(
  reading: Reading,
  field: string,
  phrase: Phrase,
  record: MentionRecord,
  defaults: { status: Status; origin: Origin },
): void {
  const known = reading.mentions.get(spansKey(phrase.spans));
  for (const key of ["type", "entity"] as const) {
    if (known?.[key] && record[key] && known[key] !== record[key]) {
      throw new RecordFault(`${field}: these spans have the ${key} "${record[key]}" here and "${known[key]}" before.`);
    }
  }
  if (record.entity && !reading.entityIds.has(record.entity)) {
    throw new RecordFault(`${field}: the entity "${record.entity}" is not in "entities".`);
  }
  reading.mentions.set(spansKey(phrase.spans), {
    ...phrase,
    type: record.type ?? known?.type,
    entity: record.entity || known?.entity,
    attributes: record.attributes ? { ...known?.attributes, ...record.attributes } : known?.attributes,
    status: record.status ?? (known?.status === "accepted" ? "accepted" : defaults.status),
    origin: record.origin ?? known?.origin ?? defaults.origin,
    signature: record.signature ?? known?.signature,
  });
}

function readTriplet(reading: Reading, field: string, record: TripletRecord): Triplet {
  const relation = readPhrase(reading, `${field}.relation`, record.relation ?? {});
  if (!relation.text && !record.label) throw new RecordFault(`${field}: it needs a relation or a label.`);
  const status = record.status ?? "accepted";
  const origin = record.origin ?? "import";

  function readEnd(role: "head" | "tail"): Phrase {
    const end = record[role];
    const phrase = readPhrase(reading, `${field}.${role}`, end);
    if (phrase.spans.length > 0 && (end.type ?? end.entity ?? end.attributes ?? end.status)) {
      const defaults = { status: status === "accepted" ? "accepted" : "suggested", origin } as const;
      addMention(reading, `${field}.${role}`, phrase, end, defaults);
    }
    return phrase;
  }

  const id = record.id && !reading.tripletIds.has(record.id) ? record.id : newId();
  reading.tripletIds.add(id);
  return {
    id,
    head: readEnd("head"),
    relation: relation.text ? relation : undefined,
    tail: readEnd("tail"),
    label: record.label ?? undefined,
    status,
    origin,
    confidence: record.confidence ?? undefined,
    extractor: record.extractor ?? undefined,
    attributes: record.attributes ?? undefined,
    history: record.history ?? undefined,
  };
}

function readBounds(reading: Reading, sentences: readonly { span: Span }[]): Span[] {
  return sentences.map(({ span }, index) => {
    const field = `sentences[${index}]`;
    if (span[0] < (sentences[index - 1]?.span[1] ?? 0)) {
      throw new RecordFault(`${field}: it starts before the previous sentence ends.`);
    }
    if (span[1] - span[0] > MAX_SENTENCE_LENGTH) {
      throw new RecordFault(`${field}: more than ${MAX_SENTENCE_LENGTH.toLocaleString("en")} characters.`);
    }
    return readSpan(reading, field, span);
  });
}

/** Whether one of the ranges, which are tidy, holds the whole of a span. */
function coverage(ranges: readonly Span[]): (span: Span) => boolean {
  const starts = ranges.map(([start]) => ({ start }));
  return ([start, end]) => {
    const range = ranges[indexAt(starts, start)];
    return range !== undefined && range[0] <= start && end <= range[1];
  };
}

/** Joins the sentences that the splitter cut apart in the middle of an annotated span. */
function keepWhole(bounds: readonly Span[], annotated: readonly Span[]): readonly Span[] {
  if (bounds.length < 2) return bounds;
  const isAnnotated = coverage(tidySpans(annotated));
  const joined: Span[] = [];
  for (const [start, end] of bounds) {
    const last = joined.at(-1);
    const isCut = last && isAnnotated([last[1] - 1, start + 1]) && end - last[0] <= MAX_SENTENCE_LENGTH;
    if (isCut) joined[joined.length - 1] = [last[0], end];
    else joined.push([start, end]);
  }
  return joined;
}

function markSentences(reading: Reading, record: DocumentRecord, sentences: readonly Sentence[]): void {
  const ranges = Array.isArray(record.reviewed) ? record.reviewed : [];
  const isReviewed = coverage(tidySpans(ranges.map((range) => readSpan(reading, "reviewed", range))));
  sentences.forEach((sentence, index) => {
    const { signature, note, flagged } = record.sentences?.[index] ?? {};
    if (record.reviewed === true || isReviewed([sentence.start, sentence.start + sentence.text.length])) {
      sentence.reviewed = signature ?? {};
    }
    if (note) sentence.note = note;
    if (flagged) sentence.flagged = true;
  });
}
