import type { JobOptions } from "../../shared/progress.ts";
import type { Sentence } from "../../shared/sentence.ts";
import { isDecided, type TrainingSentence } from "../../shared/training.ts";
import { outlinesOf, type SentenceOutline } from "../project/outline.ts";
import { keyOf } from "../project/shard.ts";
import type { Snapshot } from "../project/snapshot.ts";
import { countsOf } from "../project/state.ts";

/** How many sentences without a decision are sampled, to keep an open extractor close to the starter. */
const UNDECIDED = 300;

/** More than a thorough retraining takes in. Sending every one of a large project would hold up the window. */
const MAX_DECIDED = 20_000;

/** A training sentence that knows its place in the project. */
export type Placed<Training> = Training & { readonly key: string; readonly start: number };

export interface Collected<Training> {
  /** The latest first. */
  readonly decided: Placed<Training>[];
  /** An even sample. */
  readonly undecided: Placed<Training>[];
  /** Drawn for the blind audit, and therefore in neither of the others. */
  readonly audited: Placed<Training>[];
}

/** Sorts by the time of the latest decision. Without one, as after an import, the document's hash draws a sample. */
function recencyOf({ triplets, reviewed, document }: Sentence): string {
  const times = triplets.map(({ history }) => history?.at(-1)?.time ?? "");
  return `${times.reduce((a, b) => (a > b ? a : b), reviewed?.time ?? "")} ${document}`;
}

function isTouched({ reviewed, audit, triplets }: SentenceOutline): boolean {
  return reviewed || audit || triplets.some(({ status }) => status !== "suggested");
}

/** A project's sentences as one kind of extractor learns from them. */
export async function collect<Training extends TrainingSentence<unknown>>(
  snapshot: Snapshot,
  convert: (sentence: Sentence) => Training,
  options: JobOptions = {},
): Promise<Collected<Training>> {
  const stride = Math.ceil(countsOf(snapshot.state.shards).sentences / UNDECIDED);
  const undecided: Placed<Training>[] = [];
  const audited: Placed<Training>[] = [];
  let decided: { placed: Placed<Training>; recency: string }[] = [];
  let passed = 0;
  const latest = (): typeof decided =>
    decided.sort((a, b) => Number(a.recency < b.recency) - Number(a.recency > b.recency)).slice(0, MAX_DECIDED);
  for await (const [shard, outline] of outlinesOf(snapshot, {
    ...options,
    stage: "Collecting your decisions",
    background: true,
  })) {
    const sampled = new Set(
      outline.filter((each) => !isTouched(each) && passed++ % stride === 0).map(({ index }) => index),
    );
    const indexes = outline.filter((each) => isTouched(each) || sampled.has(each.index)).map(({ index }) => index);
    for (const { sentence, index } of indexes.length > 0 ? await snapshot.pick(shard, indexes) : []) {
      const placed = { ...convert(sentence), key: keyOf(shard.id, sentence), start: sentence.start };
      if (sentence.audit) audited.push(placed);
      else if (isDecided(placed)) decided.push({ placed, recency: recencyOf(sentence) });
      else if (sampled.has(index) || passed++ % stride === 0) undecided.push(placed);
    }
    if (decided.length > 2 * MAX_DECIDED) decided = latest();
  }
  return { decided: latest().map(({ placed }) => placed), undecided, audited };
}
