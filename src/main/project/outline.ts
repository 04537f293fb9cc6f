import { setTimeout } from "node:timers/promises";
import type { Origin, Status } from "../../shared/decision.ts";
import type { DocumentHeader } from "../../shared/document.ts";
import { fold } from "../../shared/fold.ts";
import type { Mention } from "../../shared/mention.ts";
import type { JobOptions } from "../../shared/progress.ts";
import type { Attributes } from "../../shared/schema.ts";
import type { Sentence } from "../../shared/sentence.ts";
import type { Triplet } from "../../shared/triplet.ts";
import { pacer } from "../text/pacer.ts";
import {
  type DocumentRow,
  type EndSpans,
  FLAGS,
  type SentenceRow,
  sentenceRow,
  type TripletRow,
  tripletRow,
} from "./outline-rows.ts";
import { searchText } from "./search-text.ts";
import { headerIn } from "./shard.ts";
import type { Snapshot } from "./snapshot.ts";
import type { ShardState } from "./state.ts";
import type { Shard } from "./stored.ts";

// An outline is what searches and filters need of a shard. It is much smaller, and stays in memory when the shard leaves.

export interface TripletOutline {
  readonly head: string;
  readonly relation: string | undefined;
  readonly tail: string;
  readonly label: string | undefined;
  readonly status: Status;
  readonly origin: Origin;
  readonly confidence: number | undefined;
  readonly attributes: Attributes | undefined;
  /** The spans of head and tail, kept only where either may have an entity. */
  readonly spans: EndSpans | undefined;
}

export interface SentenceOutline {
  /** Its place in the shard. */
  readonly index: number;
  readonly header: DocumentHeader;
  readonly start: number;
  readonly folded: string;
  readonly reviewed: boolean;
  /** Has a flag or a note. */
  readonly flagged: boolean;
  readonly audit: boolean;
  /** A review of it was merged from a work package. */
  readonly submitted: boolean;
  /** It is submitted but not reviewed: annotators disagree, and nobody has settled it. */
  readonly disputed: boolean;
  readonly suggestedBy: string | undefined;
  readonly triplets: readonly TripletOutline[];
  readonly mentions: readonly Mention[];
}

export type Outline = readonly SentenceOutline[];

const NO_MENTIONS: readonly Mention[] = [];

/** The latest text with each hash. A `Map` would take a third of the time that reading an outline takes. */
const sharedTexts = Array.from({ length: 1 << 14 }, () => "");

/** Names, phrases and labels recur, but parsing makes a new string for each time. This gives a recent equal one. */
function shared(text: string): string {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  const slot = hash & (sharedTexts.length - 1);
  const known = sharedTexts[slot];
  return known === text ? known : (sharedTexts[slot] = text);
}

function tripletFrom(row: TripletRow): TripletOutline {
  const [head, relation, tail, label, status, origin, confidence, attributes, spans] = row;
  return {
    head: shared(head),
    relation: relation === null ? undefined : shared(relation),
    tail: shared(tail),
    label: label === null ? undefined : shared(label),
    status,
    origin,
    confidence: confidence ?? undefined,
    attributes: attributes ?? undefined,
    spans: spans ?? undefined,
  };
}

export function outlineTriplet(sentence: Sentence, triplet: Triplet): TripletOutline {
  return tripletFrom(tripletRow(sentence, triplet));
}

function sentenceFrom(row: SentenceRow, header: DocumentHeader, folded: string, index: number): SentenceOutline {
  const [start, flags, suggestedBy, triplets, mentions] = row;
  const [reviewed, submitted] = [(flags & FLAGS.reviewed) > 0, (flags & FLAGS.submitted) > 0];
  return {
    index,
    header,
    start,
    folded,
    reviewed,
    flagged: (flags & FLAGS.flagged) > 0,
    audit: (flags & FLAGS.audit) > 0,
    submitted,
    disputed: submitted && !reviewed,
    suggestedBy: suggestedBy ?? undefined,
    triplets: triplets.map(tripletFrom),
    mentions: mentions.length > 0 ? mentions : NO_MENTIONS,
  };
}

function outlineOfIndex(json: string, text: string): Outline {
  const lines = text.split("\n");
  const outline: SentenceOutline[] = [];
  for (const [header, rows] of JSON.parse(json) as DocumentRow[]) {
    for (const row of rows) outline.push(sentenceFrom(row, header, lines[outline.length]!, outline.length));
  }
  return outline;
}

/** The latest outline of each loaded shard, whose edited versions all share one `documents`. An edit reuses most of it. */
const latest = new WeakMap<Shard["documents"], { sentences: readonly Sentence[]; outline: Outline }>();

function outlineOfContent(content: Shard): Outline {
  const { documents, sentences } = content;
  const previous = latest.get(documents);
  const outline = sentences.map((sentence, index) =>
    previous?.sentences[index] === sentence
      ? previous.outline[index]!
      : sentenceFrom(sentenceRow(sentence), headerIn(content, sentence.document), fold(sentence.text), index),
  );
  latest.set(documents, { sentences, outline });
  return outline;
}

const outlines = new WeakMap<ShardState, Outline>();

export async function outlineOf(snapshot: Snapshot, shard: ShardState): Promise<Outline> {
  const known = outlines.get(shard);
  if (known) return known;
  const json = await snapshot.readIndex(shard, "outline");
  const outline = json
    ? outlineOfIndex(json, await searchText(snapshot, shard))
    : outlineOfContent(await snapshot.read(shard));
  outlines.set(shard, outline);
  return outline;
}

interface ScanOptions extends JobOptions {
  /** The name under which progress is reported. */
  readonly stage?: string;
  /** No one is waiting, so after each shard it rests for as long as that took. */
  readonly background?: boolean;
}

/** Every shard in order, without holding up the thread. */
export async function* shardsOf(
  snapshot: Snapshot,
  { signal, onProgress, stage = "", background }: ScanOptions = {},
): AsyncGenerator<ShardState> {
  const pause = pacer(signal);
  const { shards } = snapshot.state;
  for (const [index, shard] of shards.entries()) {
    await pause();
    onProgress?.({ stage, fraction: index / shards.length });
    const started = performance.now();
    yield shard;
    if (background) await setTimeout(performance.now() - started);
  }
}

export async function* outlinesOf(snapshot: Snapshot, options?: ScanOptions): AsyncGenerator<[ShardState, Outline]> {
  for await (const shard of shardsOf(snapshot, options)) yield [shard, await outlineOf(snapshot, shard)];
}
