import type { Filter } from "../../shared/filter.ts";
import type { Random } from "../nn/random.ts";
import { matcherOf } from "../project/matcher.ts";
import { outlinesOf, type SentenceOutline } from "../project/outline.ts";
import type { Located, Snapshot } from "../project/snapshot.ts";
import type { ShardState } from "../project/state.ts";
import { pacer } from "../text/pacer.ts";

/** The sentences that pass a filter and a test, in random order. Each is read only when its turn comes. */
export async function* inRandomOrder(
  snapshot: Snapshot,
  filter: Filter,
  test: (sentence: SentenceOutline) => boolean,
  random: Random = Math.random,
): AsyncGenerator<Located> {
  const matcher = matcherOf(filter, snapshot.state);
  const places: [ShardState, number][] = [];
  for await (const [shard, outline] of outlinesOf(snapshot)) {
    for (const sentence of matcher.sentences(outline)) if (test(sentence)) places.push([shard, sentence.index]);
  }
  const pause = pacer();
  while (places.length > 0) {
    const index = Math.floor(random() * places.length);
    const [shard, place] = places[index]!;
    places[index] = places.at(-1)!;
    places.pop();
    await pause();
    yield* await snapshot.pick(shard, [place]);
  }
}

/** The first items, without producing the rest. */
export async function firstOf<Item>(items: AsyncIterable<Item>, count: number): Promise<Item[]> {
  const taken: Item[] = [];
  if (count > 0) for await (const item of items) if (taken.push(item) === count) break;
  return taken;
}
