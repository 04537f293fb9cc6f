import type { Origin, Status } from "../../shared/decision.ts";
import type { AnnotatedDocument } from "../../shared/document.ts";
import type { Mention } from "../../shared/mention.ts";
import { type Phrase, phraseAt, spansKey } from "../../shared/phrase.ts";
import type { Sentence } from "../../shared/sentence.ts";
import type { Span } from "../../shared/span.ts";
import type { Triplet } from "../../shared/triplet.ts";
import { newId } from "../text/ids.ts";
import { type Offsets, offsetsOf } from "../text/offsets.ts";
import { assemble, coverage } from "./assemble.ts";
import { isSameText } from "./claims.ts";
import type { DocumentRecord, MentionRecord, TripletRecord } from "./jsonl-record.ts";
import { RecordFault } from "./reading.ts";

/** One record while it is read. Each `field` below names a place in it, for messages. */
interface RecordState {
  readonly text: string;
  readonly offsets: Offsets;
  readonly entityIds: ReadonlySet<string>;
  /** By the key of their spans. */
  readonly mentions: Map<string, Mention>;
}

export async function documentOf(
  name: string,
  record: DocumentRecord,
  signal?: AbortSignal,
): Promise<AnnotatedDocument> {
  const { text } = record;
  const entities = (record.entities ?? []).map(({ id, name, aliases, externalId }) => {
    return { id, name, aliases: aliases ?? [], externalId: externalId ?? undefined };
  });
  const entityIds = new Set(entities.map(({ id }) => id));
  const state: RecordState = { text, offsets: offsetsOf(text), entityIds, mentions: new Map() };

  record.mentions?.forEach((mention, index) => {
    const field = `mentions[${index}]`;
    addMention(state, field, readPhrase(state, field, mention), mention, { status: "accepted", origin: "import" });
  });
  const triplets = (record.triplets ?? []).map((triplet, index) => readTriplet(state, `triplets[${index}]`, triplet));
  const mentions = [...state.mentions.values()];

  const [metadata, tokenised] = [record.metadata ?? undefined, record.tokenised || undefined];
  const pageStarts = record.pageStarts?.map((start) => state.offsets.toCodeUnits(start));
  const bounds = record.sentences?.length ? readBounds(state, record.sentences) : undefined;
  const document = await assemble(
    { name, text, bounds, metadata, tokenised, pageStarts, triplets, mentions, entities },
    signal,
  );
  markSentences(state, record, document.sentences);
  return document;
}

function readSpan({ offsets }: RecordState, field: string, [start, end]: Span): Span {
  if (end > offsets.codePoints) {
    throw new RecordFault(`${field}: [${start}, ${end}] lies beyond the text's ${offsets.codePoints} code points.`);
  }
  return [offsets.toCodeUnits(start), offsets.toCodeUnits(end)];
}

function readPhrase(state: RecordState, field: string, record: NonNullable<TripletRecord["relation"]>): Phrase {
  if (!record.spans?.length) return { text: record.text ?? "", spans: [] };
  const spans = record.spans.map((span) => readSpan(state, field, span));
  const phrase = phraseAt({ text: state.text, start: 0 }, spans);
  const stated = record.text ?? phrase.text;
  if (!isSameText(stated, phrase.text)) {
    const found = `its spans hold ${JSON.stringify(phrase.text)}, not ${JSON.stringify(stated)}`;
    throw new RecordFault(`${field}: ${found}. Offsets count code points from 0 and leave out the end.`);
  }
  return phrase;
}

function addMention(
  state: RecordState,
  field: string,
  phrase: Phrase,
  record: MentionRecord,
  defaults: { status: Status; origin: Origin },
): void {
  const known = state.mentions.get(spansKey(phrase.spans));
  for (const key of ["type", "entity"] as const) {
    if (known?.[key] && record[key] && known[key] !== record[key]) {
      throw new RecordFault(`${field}: these spans have the ${key} "${record[key]}" here and "${known[key]}" before.`);
    }
  }
  if (record.entity && !state.entityIds.has(record.entity)) {
    throw new RecordFault(`${field}: the entity "${record.entity}" is not in "entities".`);
  }
  state.mentions.set(spansKey(phrase.spans), {
    text: phrase.text,
    spans: phrase.spans,
    type: record.type ?? known?.type,
    entity: record.entity || known?.entity,
    attributes: record.attributes ? { ...known?.attributes, ...record.attributes } : known?.attributes,
    status: record.status ?? (known?.status === "accepted" ? "accepted" : defaults.status),
    origin: record.origin ?? known?.origin ?? defaults.origin,
    signature: record.signature ?? known?.signature,
  });
}

function readTriplet(state: RecordState, field: string, record: TripletRecord): Triplet {
  const relation = readPhrase(state, `${field}.relation`, record.relation ?? {});
  if (!relation.text && !record.label) throw new RecordFault(`${field}: it needs a relation or a label.`);
  const status = record.status ?? "accepted";
  const origin = record.origin ?? "import";

  function readEnd(role: "head" | "tail"): Phrase {
    const end = record[role];
    const phrase = readPhrase(state, `${field}.${role}`, end);
    if (phrase.spans.length > 0 && (end.type ?? end.entity ?? end.attributes ?? end.status)) {
      const defaults = { status: status === "accepted" ? "accepted" : "suggested", origin } as const;
      addMention(state, `${field}.${role}`, phrase, end, defaults);
    }
    return phrase;
  }

  if (record.head.spans.length === 0 && !record.head.text) {
    throw new RecordFault(`${field}.head.spans: at least one span is needed.`);
  }
  return {
    id: record.id ?? "",
    head: readEnd("head"),
    relation: relation.text ? relation : undefined,
    tail: readEnd("tail"),
    label: record.label ?? undefined,
    status,
    origin,
    confidence: record.confidence ?? undefined,
    extractor: record.extractor ?? undefined,
    rule: record.rule ?? undefined,
    attributes: record.attributes ?? undefined,
    history: record.history ?? undefined,
  };
}

function readBounds(state: RecordState, sentences: readonly { span: Span }[]): Span[] {
  return sentences.map(({ span }, index) => {
    const field = `sentences[${index}]`;
    if (span[0] < (sentences[index - 1]?.span[1] ?? 0)) {
      throw new RecordFault(`${field}: it starts before the previous sentence ends.`);
    }
    return readSpan(state, field, span);
  });
}

function markSentences(state: RecordState, record: DocumentRecord, sentences: readonly Sentence[]): void {
  const ranges = Array.isArray(record.reviewed) ? record.reviewed : [];
  const isReviewed = coverage(ranges.map((range) => readSpan(state, "reviewed", range)));
  sentences.forEach((sentence, index) => {
    const { signature, note, flagged, audit, submissions } = record.sentences?.[index] ?? {};
    if (record.reviewed === true || isReviewed([sentence.start, sentence.start + sentence.text.length])) {
      sentence.reviewed = signature ?? {};
    }
    if (note) sentence.note = note;
    if (flagged) sentence.flagged = true;
    if (audit) sentence.audit = true;
    if (!submissions?.length) return;
    sentence.submissions = submissions.map(({ triplets, ...signed }, place) => {
      const field = `sentences[${index}].submissions[${place}].triplets`;
      const read = triplets.map((triplet, at) => readTriplet(state, `${field}[${at}]`, triplet));
      return { ...signed, triplets: read.map((triplet) => ({ ...triplet, id: triplet.id || newId() })) };
    });
  });
}
