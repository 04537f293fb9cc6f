import type { AnnotatedDocument } from "../../shared/document.ts";
import { type Phrase, spansKey } from "../../shared/phrase.ts";
import type { Span } from "../../shared/span.ts";
import { offsetsOf } from "../text/offsets.ts";
import { cardOf, type CardFacts, type SplitFacts } from "./dataset-card.ts";
import { documentText, mentionsByKey, mentionsOf } from "./plain-document.ts";
import { countDroppedDetails, EVERY_DETAIL, type Holds } from "./losses.ts";
import { addTo, jsonLine, type StartWriter, type Writing } from "./writing.ts";

const HOLDS: Holds = { ...EVERY_DETAIL, entities: true };

function asJson(value: unknown): string | null {
  return value === undefined ? null : JSON.stringify(value);
}

/** Every row has every field, with one type each, and can be read as Tercet's JSONL. dataset-card.ts declares them. */
function rowOf(writing: Writing, facts: CardFacts, counts: SplitFacts, document: AnnotatedDocument): object {
  countDroppedDetails(writing, HOLDS, document);
  const { header, sentences, entities } = document;
  const text = documentText(document);
  const offsets = offsetsOf(text);
  const inCodePoints = ([start, end]: Span): Span => [offsets.toCodePoints(start), offsets.toCodePoints(end)];
  const byKey = mentionsByKey(document);
  const phraseOf = ({ text: words, spans }: Phrase): object => ({ text: words, spans: spans.map(inCodePoints) });
  function mentionOf(phrase: Phrase): object {
    const { type = null, entity = null, attributes } = byKey.get(spansKey(phrase.spans)) ?? {};
    return {
      text: phrase.text,
      spans: phrase.spans.map(inCodePoints),
      type,
      entity,
      attributes_json: asJson(attributes),
    };
  }

  const bounds = sentences.map(({ start, text: { length } }) => inCodePoints([start, start + length]));
  for (const { reviewed } of sentences) if (reviewed) addTo(facts.reviewers, reviewed.annotator ?? "");
  const triplets = sentences
    .flatMap((sentence) => sentence.triplets)
    .map(({ head, relation, tail, label, status, origin, confidence, attributes, history }) => {
      writing.count(label);
      addTo(facts.origins, origin);
      addTo(facts.statuses, status);
      const annotator = history?.at(-1)?.annotator ?? null;
      if (annotator) addTo(facts.deciders, annotator);
      return {
        head: mentionOf(head),
        relation: relation ? phraseOf(relation) : null,
        tail: mentionOf(tail),
        label: label ?? null,
        status,
        origin,
        confidence: confidence ?? null,
        annotator,
        attributes_json: asJson(attributes),
      };
    });
  counts.documents++;
  counts.sentences += sentences.length;
  counts.triplets += triplets.length;
  return {
    id: header.name,
    text,
    sentences: bounds.map((span) => ({ span })),
    reviewed: bounds.filter((_, index) => sentences[index]!.reviewed),
    triplets,
    mentions: mentionsOf(document)
      .filter(({ status }) => status === "accepted")
      .map(mentionOf),
    entities: entities.map(({ id, name, aliases, externalId = null }) => ({ id, name, aliases, externalId })),
    metadata_json: asJson(header.metadata),
  };
}

export const write: StartWriter = (writing) => {
  const facts: CardFacts = {
    splits: [],
    origins: new Map(),
    statuses: new Map(),
    reviewers: new Map(),
    deciders: new Map(),
  };
  return {
    open(split = "train") {
      const name = split === "dev" ? "validation" : split;
      const counts = { name, file: `data/${name}.jsonl`, documents: 0, sentences: 0, triplets: 0 };
      facts.splits.push(counts);
      return { add: (document) => [{ file: counts.file, text: jsonLine(rowOf(writing, facts, counts, document)) }] };
    },
    finish: () => [{ file: "README.md", text: cardOf(writing, facts) }],
  };
};
