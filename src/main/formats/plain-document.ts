import type { AnnotatedDocument } from "../../shared/document.ts";
import { textOf } from "../../shared/edits/passage.ts";
import type { Mention } from "../../shared/mention.ts";
import { spansKey } from "../../shared/phrase.ts";
import type { Span } from "../../shared/span.ts";
import type { Triplet } from "../../shared/triplet.ts";
import { idOf } from "../text/ids.ts";
import { pacer } from "../text/pacer.ts";
import { splitSentences } from "../text/sentences.ts";

export const MAX_DOCUMENT_LENGTH = 50_000_000;

/** A document without annotations whose sentences have these bounds, which are in order and do not overlap. */
export function plainDocument(name: string, text: string, bounds: readonly Span[]): AnnotatedDocument {
  const id = idOf(name, text);
  const sentences = bounds.map(([start, end], index) => ({
    document: id,
    start,
    text: text.slice(start, end),
    gap: text.slice(end, bounds[index + 1]?.[0]),
    triplets: [],
    mentions: [],
  }));
  return { header: { id, name, lead: text.slice(0, bounds[0]?.[0]) || undefined }, sentences, entities: [] };
}

export function documentText({ header, sentences }: AnnotatedDocument): string {
  return (header.lead ?? "") + textOf(sentences);
}

// Most documents of a dataset have one sentence, and `flatMap` is slow enough to show in a large import.

export function mentionsOf({ sentences }: AnnotatedDocument): readonly Mention[] {
  return sentences.length === 1 ? sentences[0]!.mentions : sentences.flatMap(({ mentions }) => mentions);
}

export function tripletsOf({ sentences }: AnnotatedDocument): readonly Triplet[] {
  return sentences.length === 1 ? sentences[0]!.triplets : sentences.flatMap(({ triplets }) => triplets);
}

/** By the key of their spans. */
export function mentionsByKey(document: AnnotatedDocument): Map<string, Mention> {
  const mentions = new Map<string, Mention>();
  for (const mention of mentionsOf(document)) mentions.set(spansKey(mention.spans), mention);
  return mentions;
}

/** The bounds of a text's sentences, found without holding up the thread. */
export async function findSentences(text: string, signal?: AbortSignal): Promise<Span[]> {
  const pause = pacer(signal);
  const bounds: Span[] = [];
  for (const span of splitSentences(text)) {
    if (bounds.push(span) % 256 === 0) await pause();
  }
  return bounds;
}
