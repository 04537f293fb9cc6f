import type { Explored } from "../../shared/edits/suggest.ts";
import type { Filter } from "../../shared/filter.ts";
import type { LabelledInput } from "../../shared/labelled.ts";
import type { Random } from "../nn/random.ts";
import { outlinesOf, type SentenceOutline } from "../project/outline.ts";
import { placeOf, sentenceId } from "../project/shard.ts";
import type { Located, Snapshot } from "../project/snapshot.ts";
import { countsOf } from "../project/state.ts";
import { firstOf, inRandomOrder } from "./random-sentences.ts";
import { Counter } from "./tally.ts";
import { type Known, mostInstructive } from "./teaching.ts";
import { inputOf } from "./training-sentences.ts";
import { keyAt } from "./views.ts";

/** The extractor reads this many sentences for each one that is picked, whatever the project's size. */
const POOL_FACTOR = 6;

/** About this many reviewed sentences stand for all of them. */
const KNOWN_TEXTS = 300;

export interface OrderRequest {
  readonly count: number;
  readonly filter?: Filter;
  /** The keys of sentences that are queued already. */
  readonly queued: readonly string[];
}

/** The keys of the unreviewed sentences that teach most, out of a fresh random pool. Fewer only if no more are left. */
export async function nextToLearnFrom(
  snapshot: Snapshot,
  { count, filter, queued }: OrderRequest,
  explore: (inputs: LabelledInput[]) => Promise<Explored[][]>,
  random?: Random,
): Promise<string[]> {
  if (filter?.reviewed || filter?.audit) return [];
  const taken = new Set(queued.map((key) => sentenceId(placeOf(key))));
  const isQueued = ({ header, start }: SentenceOutline): boolean =>
    taken.size > 0 && taken.has(sentenceId({ document: header.id, start }));
  const known = await knownIn(snapshot, isQueued);
  const draw = (size: number, test: (sentence: SentenceOutline) => boolean): Promise<Located[]> =>
    firstOf(
      inRandomOrder(
        snapshot,
        { ...filter, reviewed: false, audit: false },
        (s) => test(s) && !s.disputed && !isQueued(s),
        random,
      ),
      size,
    );

  // A rare label would seldom turn up in a random pool, so stored suggestions of one get places of their own.
  const rare = rareLabels(snapshot, known);
  const hints = (sentence: SentenceOutline): boolean => sentence.triplets.some(({ label }) => rare.has(label));
  const drawn = [...(await draw(count, hints)), ...(await draw(POOL_FACTOR * count, () => true))];
  const pool = [...new Map(drawn.map((located) => [keyAt(located), located.sentence]))];
  const explored = await explore(pool.map(([, sentence]) => inputOf(sentence)));
  const prospects = pool.map(([key, { text }], index) => ({ key, text, explored: explored[index]! }));
  return mostInstructive(prospects, known, count).map(({ key }) => key);
}

async function knownIn(snapshot: Snapshot, isQueued: (sentence: SentenceOutline) => boolean): Promise<Known> {
  const stride = Math.ceil(countsOf(snapshot.state.shards).reviewed / KNOWN_TEXTS);
  const texts: string[] = [];
  const counts = new Counter();
  let reviewed = 0;
  for await (const [, outline] of outlinesOf(snapshot)) {
    for (const sentence of outline) {
      if (sentence.reviewed ? reviewed++ % stride === 0 : isQueued(sentence)) texts.push(sentence.folded);
      for (const { status, label } of sentence.triplets) if (status === "accepted") counts.add(label);
    }
  }
  return { texts, counts };
}

/** The labels with under half of the mean number of accepted triplets. */
function rareLabels({ state }: Snapshot, { counts }: Known): Set<string | undefined> {
  const names = state.settings.schema.labels.map(({ name }) => name);
  const mean = counts.values().reduce((sum, count) => sum + count, 0) / names.length;
  return new Set(names.filter((name) => (counts.get(name) ?? 0) < mean / 2));
}
