import type { DocumentHeader } from "../../shared/document.ts";
import { TercetError } from "../../shared/error.ts";
import type { Sentence } from "../../shared/sentence.ts";
import type { Shard, ShardCounts } from "./stored.ts";

/** Sentences that differ from a shard's file, by id. Null stands for one that was removed. */
export type Overlay = ReadonlyMap<string, Sentence | null>;

/** Where a sentence is. */
interface Place {
  readonly shard: number;
  readonly document: string;
  readonly start: number;
}

export function sentenceId({ document, start }: Omit<Place, "shard">): string {
  return `${document}:${start}`;
}

export function keyOf(shard: number, sentence: Omit<Place, "shard">): string {
  return `${shard}:${sentenceId(sentence)}`;
}

export function placeOf(key: string): Place {
  const [, shard, document, start] = /^(\d+):([\w-]+):(\d+)$/.exec(key) ?? [];
  if (!document) throw sentenceNotFound();
  return { shard: Number(shard), document, start: Number(start) };
}

export function sentenceNotFound(): TercetError {
  return new TercetError("not-found", "That sentence is no longer in the project.");
}

/** Tests whether an overlay replaces or removes a sentence, mostly without spelling out its id. */
export function coveredBy(overlay: Overlay): (sentence: Sentence) => boolean {
  const ids = Array.from(overlay.keys(), (id) => id.split(":"));
  const documents = new Set(ids.map(([document]) => document));
  const starts = new Set(ids.map(([, start]) => Number(start)));
  return (sentence) =>
    starts.has(sentence.start) && documents.has(sentence.document) && overlay.has(sentenceId(sentence));
}

export function withOverlay(shard: Shard, overlay: Overlay): Shard {
  if (overlay.size === 0) return shard;
  const order = new Map(shard.documents.map(({ id }, index) => [id, index]));
  const isCovered = coveredBy(overlay);
  const sentences = shard.sentences
    .filter((sentence) => !isCovered(sentence))
    .concat(Array.from(overlay.values()).filter((sentence) => sentence !== null))
    .sort((a, b) => (a.document === b.document ? a.start - b.start : order.get(a.document)! - order.get(b.document)!));
  return { documents: shard.documents, sentences };
}

const headerMaps = new WeakMap<Shard["documents"], Map<string, DocumentHeader>>();

export function headerIn({ documents }: Shard, document: string): DocumentHeader {
  let headers = headerMaps.get(documents);
  if (!headers) {
    headers = new Map(documents.map((header) => [header.id, header]));
    headerMaps.set(documents, headers);
  }
  return headers.get(document)!;
}

export function holdsDocument({ documents }: Shard, document: string): boolean {
  return documents.some(({ id }) => id === document);
}

export function isFirstOf(header: DocumentHeader, sentence: { readonly start: number }): boolean {
  return sentence.start === (header.lead?.length ?? 0);
}

export function countShard(shard: Shard): ShardCounts {
  const counts = {
    documents: 0,
    sentences: shard.sentences.length,
    reviewed: 0,
    accepted: 0,
    suggested: 0,
    rejected: 0,
  };
  for (const sentence of shard.sentences) {
    if (isFirstOf(headerIn(shard, sentence.document), sentence)) counts.documents++;
    if (sentence.reviewed) counts.reviewed++;
    for (const { status } of sentence.triplets) counts[status]++;
  }
  return counts;
}
