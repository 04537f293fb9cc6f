import type { AnnotatedDocument } from "../../shared/document.ts";
import { type Phrase, spansKey } from "../../shared/phrase.ts";
import type { Sentence } from "../../shared/sentence.ts";
import type { Span } from "../../shared/span.ts";
import type { Triplet } from "../../shared/triplet.ts";
import { offsetsOf } from "../text/offsets.ts";
import type { DocumentRecord, MentionRecord, TripletRecord } from "./jsonl-record.ts";
import { documentText, mentionsByKey } from "./plain-document.ts";
import { jsonLine, type StartWriter } from "./writing.ts";

/** A triplet whose id is empty gets none. */
export function recordOf(document: AnnotatedDocument): DocumentRecord {
  const { header, sentences, entities } = document;
  const text = documentText(document);
  const offsets = offsetsOf(text);
  const mentions = mentionsByKey(document);
  const loose = new Set(mentions.values());

  const spanRecord = ([start, end]: Span): Span => [offsets.toCodePoints(start), offsets.toCodePoints(end)];
  const boundsRecord = ({ start, text }: Sentence): Span => spanRecord([start, start + text.length]);
  const phraseRecord = ({ text, spans }: Phrase): Phrase => ({ text, spans: spans.map(spanRecord) });

  function mentionRecord(phrase: Phrase): MentionRecord {
    const mention = mentions.size > 0 ? mentions.get(spansKey(phrase.spans)) : undefined;
    if (!mention) return phraseRecord(phrase);
    loose.delete(mention);
    const { type, entity, attributes, status, origin, signature } = mention;
    return {
      text: phrase.text,
      spans: phrase.spans.map(spanRecord),
      type,
      entity,
      attributes,
      status,
      origin,
      signature,
    };
  }

  function tripletRecord(triplet: Triplet, endRecord: (phrase: Phrase) => MentionRecord): TripletRecord {
    const { id, head, relation, tail, label, confidence, status, origin, extractor, rule, attributes, history } =
      triplet;
    return {
      id: id || undefined,
      head: endRecord(head),
      relation: relation && phraseRecord(relation),
      tail: endRecord(tail),
      label,
      confidence,
      status,
      origin,
      extractor,
      rule: rule && { premise: rule.premise, hypothesis: rule.hypothesis, sources: rule.sources },
      attributes,
      history,
    };
  }

  const triplets = sentences.flatMap((sentence) =>
    sentence.triplets.map((triplet) => tripletRecord(triplet, mentionRecord)),
  );
  const reviewed = sentences.filter((sentence) => sentence.reviewed);
  return {
    id: header.name,
    text,
    metadata: header.metadata,
    tokenised: header.tokenised,
    pageStarts: header.pageStarts?.map((start) => offsets.toCodePoints(start)),
    reviewed: reviewed.length > 0 && (reviewed.length === sentences.length || reviewed.map(boundsRecord)),
    triplets,
    mentions: loose.size > 0 ? [...loose].map(mentionRecord) : undefined,
    entities: entities.length > 0 ? [...entities] : undefined,
    sentences: sentences.map((sentence) => ({
      span: boundsRecord(sentence),
      signature: Object.keys(sentence.reviewed ?? {}).length > 0 ? sentence.reviewed : undefined,
      note: sentence.note,
      flagged: sentence.flagged,
      audit: sentence.audit,
      submissions: sentence.submissions?.map((submission) => ({
        ...submission,
        triplets: submission.triplets.map((triplet) => tripletRecord(triplet, phraseRecord)),
      })),
    })),
  };
}

/** One line of Tercet's JSONL. */
export function formatJsonl(document: AnnotatedDocument): string {
  return jsonLine(recordOf(document));
}

export const write: StartWriter = (writing) => ({
  open: () => ({
    add(document) {
      for (const { triplets } of document.sentences) for (const { label } of triplets) writing.count(label);
      return [formatJsonl(document)];
    },
  }),
});
