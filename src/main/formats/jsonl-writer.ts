import type { AnnotatedDocument } from "../../shared/document.ts";
import { textOf } from "../../shared/edits/passage.ts";
import { type Phrase, spansKey } from "../../shared/phrase.ts";
import type { Sentence } from "../../shared/sentence.ts";
import type { Span } from "../../shared/span.ts";
import { offsetsOf } from "../text/offsets.ts";
import type { DocumentRecord, MentionRecord, TripletRecord } from "./jsonl-record.ts";

/** One line of Tercet's JSONL. A triplet whose id is empty is written without one. */
export function formatJsonl({ header, sentences, entities }: AnnotatedDocument): string {
  const text = (header.lead ?? "") + textOf(sentences);
  const offsets = offsetsOf(text);
  const mentions = new Map(sentences.flatMap((s) => s.mentions).map((mention) => [spansKey(mention.spans), mention]));
  const loose = new Set(mentions.values());

  const spanRecord = ([start, end]: Span): Span => [offsets.toCodePoints(start), offsets.toCodePoints(end)];
  const boundsRecord = ({ start, text }: Sentence): Span => spanRecord([start, start + text.length]);
  const phraseRecord = ({ text, spans }: Phrase): Phrase => ({ text, spans: spans.map(spanRecord) });

  function mentionRecord(phrase: Phrase): MentionRecord {
    const mention = mentions.size > 0 ? mentions.get(spansKey(phrase.spans)) : undefined;
    if (!mention) return phraseRecord(phrase);
    loose.delete(mention);
    const { type, entity, attributes, status, origin, signature } = mention;
    return { ...phraseRecord(phrase), type, entity, attributes, status, origin, signature };
  }

  const triplets = sentences
    .flatMap((sentence) => sentence.triplets)
    .map((triplet): TripletRecord => {
      const { id, head, relation, tail, label, confidence, status, origin, extractor, attributes, history } = triplet;
      return {
        id: id || undefined,
        head: mentionRecord(head),
        relation: relation && phraseRecord(relation),
        tail: mentionRecord(tail),
        label,
        confidence,
        status,
        origin,
        extractor,
        attributes,
        history,
      };
    });

  const reviewed = sentences.filter((sentence) => sentence.reviewed);
  const record: DocumentRecord = {
    id: header.name,
    text,
    metadata: header.metadata,
    reviewed: reviewed.length > 0 && (reviewed.length === sentences.length || reviewed.map(boundsRecord)),
    triplets,
    mentions: loose.size > 0 ? [...loose].map(mentionRecord) : undefined,
    entities: entities.length > 0 ? [...entities] : undefined,
    sentences: sentences.map((sentence) => ({
      span: boundsRecord(sentence),
      signature: Object.keys(sentence.reviewed ?? {}).length > 0 ? sentence.reviewed : undefined,
      note: sentence.note,
      flagged: sentence.flagged,
    })),
  };
  // Some tools end a line at these characters too, and JSON.stringify leaves them as they are.
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(record).replaceAll(/[\u0085\u2028\u2029]/g, escape)}\n`;
}
