import { crc32 } from "node:zlib";
import type { AnnotatedDocument, DocumentHeader } from "../../shared/document.ts";
import { homeOf, indexAt } from "../../shared/edits/passage.ts";
import type { Entity } from "../../shared/entity.ts";
import type { Mention } from "../../shared/mention.ts";
import { type Phrase, spansKey, tidySpans } from "../../shared/phrase.ts";
import { MAX_SENTENCE_LENGTH } from "../../shared/sentence.ts";
import type { Span } from "../../shared/span.ts";
import { spansOf, type Triplet } from "../../shared/triplet.ts";
import { findSentences, MAX_DOCUMENT_LENGTH, plainDocument } from "./plain-document.ts";
import { RecordFault } from "./reading.ts";

const MAX_NESTING = 64;

/** A document before it is cut into sentences. Offsets count UTF-16 code units. */
export interface DocumentParts extends Omit<DocumentHeader, "id" | "lead"> {
  readonly text: string;
  /** Of the sentences, in order. Without them the text is split, but never inside an annotated span. */
  readonly bounds?: readonly Span[];
  /** One whose id is empty or taken gets an id that is the same at every import. */
  readonly triplets: readonly Triplet[];
  readonly mentions: readonly Mention[];
  readonly entities: readonly Entity[];
}

/** Starts the names of the attributes that hold a tuple's arguments after the second. */
export const ARGUMENT = "argument ";

/** Equal for triplets of one document that say the same. */
export function statementKey({ head, relation, tail, label = "", attributes }: Triplet): string {
  let key = `${partKey(head)}\n${relation ? partKey(relation) : ""}\n${partKey(tail)}\n${label}`;
  for (const name in attributes) if (name.startsWith(ARGUMENT)) key += `\n${attributes[name]}`;
  return key;
}

function partKey({ text, spans }: Phrase): string {
  return spans.length > 0 ? spansKey(spans) : ` ${text}`;
}

/** An id for a triplet of a document that is the same at every import, and is none of those taken. */
export function tripletId(
  document: string,
  triplet: Triplet,
  taken: Pick<ReadonlySet<string>, "has" | "size">,
): string {
  const key = statementKey(triplet);
  for (let salt = 0; ; salt += taken.size) {
    const id = document.slice(0, 10) + crc32(key, salt).toString(36);
    if (!taken.has(id)) return id;
  }
}

export async function assemble(parts: DocumentParts, signal?: AbortSignal): Promise<AnnotatedDocument> {
  const { name, text, triplets, mentions, entities, tokenised, pageStarts } = parts;
  const metadata = parts.metadata && Object.keys(parts.metadata).length > 0 ? parts.metadata : undefined;
  if (text.length > MAX_DOCUMENT_LENGTH) throw tooLong("the text", MAX_DOCUMENT_LENGTH);
  if (parts.bounds?.some(([from, to]) => to - from > MAX_SENTENCE_LENGTH)) {
    throw tooLong("a sentence", MAX_SENTENCE_LENGTH);
  }
  if (nestsDeeperThan(metadata, MAX_NESTING)) {
    throw new RecordFault(`the metadata nests more than ${MAX_NESTING} levels deep.`);
  }
  const bounds = parts.bounds ?? keepWhole(await findSentences(text, signal), parts);
  const { header, sentences } = plainDocument(name, text, bounds);
  if (sentences.length === 0) return { header, sentences, entities: [] };

  const ids = new Set([""]);
  for (const triplet of triplets) {
    const id = ids.has(triplet.id) ? tripletId(header.id, triplet, ids) : triplet.id;
    ids.add(id);
    homeOf(sentences, spansOf(triplet)).triplets.push(id === triplet.id ? triplet : { ...triplet, id });
  }
  for (const mention of mentions) homeOf(sentences, mention.spans).mentions.push(mention);
  return { header: { id: header.id, name, lead: header.lead, metadata, tokenised, pageStarts }, sentences, entities };
}

function tooLong(what: string, limit: number): RecordFault {
  return new RecordFault(`${what} has more than ${limit.toLocaleString("en")} characters.`);
}

function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeperThan(inner, levels - 1));
}

/** Whether one of the ranges holds the whole of a span. */
export function coverage(ranges: readonly Span[]): (span: Span) => boolean {
  const tidy = tidySpans(ranges).map(([start, end]) => ({ start, end }));
  return ([start, end]) => {
    const range = tidy[indexAt(tidy, start)];
    return range !== undefined && range.start <= start && end <= range.end;
  };
}

/** Joins the sentences that the splitter cut apart in the middle of an annotated span. */
function keepWhole(bounds: readonly Span[], { triplets, mentions }: DocumentParts): readonly Span[] {
  if (bounds.length < 2) return bounds;
  const isAnnotated = coverage([...triplets.flatMap(spansOf), ...mentions.flatMap(({ spans }) => spans)]);
  const joined: Span[] = [];
  for (const [start, end] of bounds) {
    const last = joined.at(-1);
    const isCut = last && isAnnotated([last[1] - 1, start + 1]) && end - last[0] <= MAX_SENTENCE_LENGTH;
    if (isCut) joined[joined.length - 1] = [last[0], end];
    else joined.push([start, end]);
  }
  return joined;
}
