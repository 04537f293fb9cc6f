import pLimit from "p-limit";
import type { Page } from "../../shared/contract/views.ts";
import type { Filter } from "../../shared/filter.ts";
import type { Triplet } from "../../shared/triplet.ts";
import { pacer } from "../text/pacer.ts";
import { type Matcher, matcherOf } from "./matcher.ts";
import { type Outline, outlineOf, shardsOf } from "./outline.ts";
import { readSearchTexts, searchText, sentencesWith } from "./search-text.ts";
import type { Located, Snapshot } from "./snapshot.ts";
import type { ShardState } from "./state.ts";

export interface PageRequest {
  readonly offset: number;
  readonly limit: number;
}

export interface LocatedTriplet extends Located {
  readonly triplet: Triplet;
}

/** How many shard files are read at a time for one page. */
const PARALLEL_READS = 8;

export function pageOf<Item>(items: readonly Item[], { offset, limit }: PageRequest): Page<Item> {
  return { total: items.length, items: items.slice(offset, offset + limit) };
}

/** The indexes of a shard's sentences that pass. */
async function passing(snapshot: Snapshot, shard: ShardState, matcher: Matcher): Promise<number[]> {
  if (matcher.passesAll) return Array.from({ length: shard.counts.sentences }, (_, index) => index);
  if (!matcher.mayPass(shard)) return [];
  if (matcher.needle) {
    const found = sentencesWith(await searchText(snapshot, shard), matcher.needle);
    if (matcher.isTextOnly || found.length === 0) return found;
  }
  return matcher.sentences(await outlineOf(snapshot, shard)).map(({ index }) => index);
}

/** Counts the hits of every shard, and reads only the sentences on the page. */
async function paged<Hit, Item>(
  snapshot: Snapshot,
  { offset, limit }: PageRequest,
  signal: AbortSignal | undefined,
  source: {
    /** The number of hits, if it is known without looking. */
    count(shard: ShardState): number | undefined;
    hits(shard: ShardState): Promise<Hit[]>;
    load(shard: ShardState, hits: Hit[]): Promise<Item[]>;
  },
): Promise<Page<Item>> {
  const onPage: [ShardState, Hit[]][] = [];
  let total = 0;
  for await (const shard of shardsOf(snapshot, { signal })) {
    const count = source.count(shard);
    if (count !== undefined && (count === 0 || total + count <= offset || total >= offset + limit)) {
      total += count;
      continue;
    }
    const hits = await source.hits(shard);
    const shown = hits.slice(Math.max(0, offset - total), Math.max(0, offset + limit - total));
    if (shown.length > 0) onPage.push([shard, shown]);
    total += hits.length;
  }
  const items = await pLimit(PARALLEL_READS).map(onPage, ([shard, hits]) => source.load(shard, hits));
  return { total, items: items.flat() };
}

export async function findSentences(
  snapshot: Snapshot,
  request: PageRequest & { readonly filter?: Filter },
  signal?: AbortSignal,
): Promise<Page<Located>> {
  const matcher = matcherOf(request.filter, snapshot.state);
  // The reading view should not wait for the outlines of the whole project.
  const within = request.filter?.document ? await snapshot.shardsOfRecent(request.filter.document) : undefined;
  if (matcher.needle && !within) await readSearchTexts(snapshot);
  return paged(snapshot, request, signal, {
    count: (shard) => (matcher.passesAll ? shard.counts.sentences : within?.has(shard) === false ? 0 : undefined),
    hits: (shard) => passing(snapshot, shard, matcher),
    load: (shard, indexes) => snapshot.pick(shard, indexes),
  });
}

export function findTriplets(
  snapshot: Snapshot,
  request: PageRequest & { readonly filter?: Filter },
  signal?: AbortSignal,
): Promise<Page<LocatedTriplet>> {
  const matcher = matcherOf(request.filter, snapshot.state);
  return paged(snapshot, request, signal, {
    count: ({ counts }) => (matcher.passesAll ? counts.accepted + counts.suggested + counts.rejected : undefined),
    async hits(shard) {
      const hits: [sentence: number, triplet: number][] = [];
      let outline: Outline | undefined;
      for (const index of await passing(snapshot, shard, matcher)) {
        const { triplets } = (outline ??= await outlineOf(snapshot, shard))[index]!;
        triplets.forEach((triplet, place) => matcher.triplet(triplet) && hits.push([index, place]));
      }
      return hits;
    },
    async load(shard, hits) {
      const sentences = await snapshot.pick(
        shard,
        hits.map(([index]) => index),
      );
      return sentences.map((located, row) => ({ ...located, triplet: located.sentence.triplets[hits[row]![1]]! }));
    },
  });
}

/** Up to `count` sentences that pass, after (1) or before (-1) a sentence or from the start, the nearest first. */
export async function nearest(
  snapshot: Snapshot,
  from: Located | undefined,
  direction: 1 | -1,
  count: number,
  filter: Filter | undefined,
): Promise<Located[]> {
  const matcher = matcherOf(filter, snapshot.state);
  const { shards } = snapshot.state;
  const pause = pacer();
  const found: Located[] = [];
  for (let place = from ? shards.indexOf(from.shard) : 0; shards[place] && found.length < count; place += direction) {
    const shard = shards[place]!;
    const indexes = await passing(snapshot, shard, matcher);
    const beyond = shard === from?.shard ? indexes.filter((index) => (index - from.index) * direction > 0) : indexes;
    if (direction === -1) beyond.reverse();
    if (beyond.length > 0) found.push(...(await snapshot.pick(shard, beyond.slice(0, count - found.length))));
    await pause();
  }
  return found;
}
