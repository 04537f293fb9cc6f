// Most formats know only labelled links between spans. This reduces a document to that, and counts what is lost.
import type { AnnotatedDocument, DocumentHeader, Metadata } from "../../shared/document.ts";
import { homeOf } from "../../shared/edits/passage.ts";
import type { Entity } from "../../shared/entity.ts";
import type { Mention } from "../../shared/mention.ts";
import { extentOf, type Phrase, spansKey } from "../../shared/phrase.ts";
import type { Sentence } from "../../shared/sentence.ts";
import type { Span } from "../../shared/span.ts";
import type { Triplet } from "../../shared/triplet.ts";
import { NAME_KEY, UNTYPED } from "./builder.ts";
import { admitsStatus, countDroppedDetails, type Holds } from "./losses.ts";
import { documentText, mentionsOf } from "./plain-document.ts";
import { Namer } from "./reading.ts";
import { type Token, tokenise } from "./tokens.ts";
import type { Writing } from "./writing.ts";

export interface FlatMention extends Phrase, Pick<Mention, "attributes" | "status"> {
  /** Its place among the document's mentions. */
  readonly index: number;
  readonly extent: Span;
  /** A stand-in if it has none. */
  readonly type: string;
  readonly entity?: Entity;
  readonly sentence: Sentence;
}

export interface Link {
  readonly head: FlatMention;
  readonly tail: FlatMention;
  /** Its label, or else its relation phrase. */
  readonly label: string;
  readonly triplet: Triplet;
}

export interface FlatDocument {
  readonly header: DocumentHeader;
  readonly text: string;
  readonly sentences: readonly Sentence[];
  readonly mentions: readonly FlatMention[];
  readonly links: readonly Link[];
  /** The reviewed sentences that lost none of their triplets. */
  readonly complete: ReadonlySet<Sentence>;
}

const HAS_WORD = /[^\s\p{Cf}\p{Cc}]/u;

/** `obstacleTo` lets a format name a further reason to leave a link out. */
export function flatten(
  writing: Writing,
  holds: Holds,
  document: AnnotatedDocument,
  obstacleTo?: (link: Link) => string | undefined,
): FlatDocument {
  countDroppedDetails(writing, holds, document);
  const { header, sentences } = document;
  const text = documentText(document);
  const entities = new Map(document.entities.map((entity) => [entity.id, entity]));
  const mentions = new Map<string, FlatMention>();

  /** The mention, or what is wrong with it. */
  function mentionOf(
    { text: words, spans }: Phrase,
    status: Mention["status"],
    stored?: Mention,
  ): FlatMention | string {
    const key = spansKey(spans);
    const known = mentions.get(key);
    if (known) return known;
    if (spans.length === 0 || !spans.every((span) => HAS_WORD.test(text.slice(...span))))
      return "empty or not in the text";
    if (spans.length > 1 && !holds.discontinuous) return "discontinuous";
    const [extent, sentence] = [extentOf(spans), homeOf(sentences, spans)];
    const isInside = extent[0] >= sentence.start && extent[1] <= sentence.start + sentence.text.length;
    if (!isInside && !(holds.crossing && holds.spacing)) return "not within one sentence";
    const { type = UNTYPED, attributes, entity = "" } = stored ?? {};
    const mention = {
      index: mentions.size,
      text: words,
      spans,
      extent,
      sentence,
      status,
      type,
      attributes,
      entity: entities.get(entity),
    };
    mentions.set(key, mention);
    writing.types.add(type);
    return mention;
  }

  for (const stored of mentionsOf(document)) {
    const mention = stored.status === "rejected" ? "rejected" : mentionOf(stored, stored.status, stored);
    if (typeof mention === "string") writing.lose(`Mentions are left out, being ${mention}`);
  }

  const links = new Map<string, Link>();
  /** Adds a link, or says why not. */
  function addLink(triplet: Triplet): string | undefined {
    const head = mentionOf(triplet.head, triplet.status);
    if (typeof head === "string") return `their head is ${head}`;
    const tail = mentionOf(triplet.tail, triplet.status);
    if (typeof tail === "string") return `their tail is ${tail}`;
    if (head.sentence !== tail.sentence && !holds.crossing) return "they cross sentences";
    const link = { head, tail, label: triplet.label ?? triplet.relation!.text.replaceAll(/\s+/g, " ").trim(), triplet };
    const key = `${head.index} ${tail.index} ${triplet.status} ${link.label}`;
    const obstacle = links.has(key) ? "another has the same head, label and tail" : obstacleTo?.(link);
    if (obstacle) return obstacle;
    links.set(key, link);
    writing.count(link.label);
    return undefined;
  }

  const complete = new Set(sentences.filter((sentence) => sentence.reviewed));
  for (const sentence of sentences) {
    for (const triplet of sentence.triplets) {
      const obstacle = admitsStatus(writing, holds, triplet) && addLink(triplet);
      if (!obstacle) continue;
      writing.lose(`Triplets are left out, as ${obstacle}`);
      complete.delete(sentence);
    }
  }
  const flat = { header, text, sentences, mentions: [...mentions.values()], links: [...links.values()], complete };
  if (!holds.mentions) {
    const linked = new Set<FlatMention>();
    for (const { head, tail } of flat.links) linked.add(head).add(tail);
    writing.lose("Mentions outside any triplet are not written as such", mentions.size - linked.size);
  }
  return flat;
}

/** A document's metadata, and its name unless that was made up. */
export function metadataWithName({ name, metadata }: DocumentHeader): Metadata {
  return Namer.mayHaveGiven(name) ? { ...metadata } : { ...metadata, [NAME_KEY]: name };
}

/**
 * For formats in which an annotated document is taken as complete: whether a document is to be written as annotated.
 * Its sentences that are not reviewed are counted.
 */
export function passesAsAnnotated(writing: Writing, flat: FlatDocument, hasAnnotations: boolean): boolean {
  if (!hasAnnotations && flat.complete.size === 0) return false;
  writing.lose(LOOKS_COMPLETE, flat.sentences.length - flat.complete.size);
  return true;
}

/** For formats in which only its mentions show that a document was annotated. */
export function countReviewLosses(writing: Writing, flat: FlatDocument): void {
  if (flat.mentions.length > 0) passesAsAnnotated(writing, flat, true);
  else writing.lose("Reviewed sentences will look as if nobody had seen them", flat.complete.size);
}

export const LOOKS_COMPLETE = "Sentences will look complete, though they are not reviewed or have lost a triplet";

export interface FlatSentence {
  readonly sentence: Sentence;
  readonly mentions: readonly FlatMention[];
  readonly links: readonly Link[];
  readonly isComplete: boolean;
}

/** Each sentence with its mentions, and the links whose head it holds. */
export function bySentence({ sentences, mentions, links, complete }: FlatDocument): FlatSentence[] {
  if (sentences.length === 1) return [{ sentence: sentences[0]!, mentions, links, isComplete: complete.size > 0 }];
  const mentionsIn = Map.groupBy(mentions, ({ sentence }) => sentence);
  const linksIn = Map.groupBy(links, ({ head }) => head.sentence);
  return sentences.map((sentence) => ({
    sentence,
    mentions: mentionsIn.get(sentence) ?? [],
    links: linksIn.get(sentence) ?? [],
    isComplete: complete.has(sentence),
  }));
}

/** Where the spans of some mentions start and end, in order. */
export function cutsOf(mentions: readonly FlatMention[]): number[] {
  const cuts: number[] = [];
  for (const { spans } of mentions) for (const span of spans) cuts.push(...span);
  return cuts.sort((a, b) => a - b);
}

/** A sentence's tokens, split so that each of its mentions is made of whole ones. */
export function tokensOf(header: DocumentHeader, { sentence, mentions }: FlatSentence): Token[] {
  return tokenise(sentence, header.tokenised === true, cutsOf(mentions));
}

export function textsOf(tokens: readonly Token[]): string[] {
  return tokens.map(({ text }) => text);
}

/** How many mentions begin before an earlier one has ended. */
export function countOverlaps(mentions: readonly FlatMention[]): number {
  let reach = 0;
  const extents = mentions.map(({ extent }) => extent).sort((a, b) => a[0] - b[0]);
  return extents.filter(([start, end]) => {
    const overlaps = start < reach;
    reach = Math.max(reach, end);
    return overlaps;
  }).length;
}
