import { IMPLIED_RELATION, type TripletSpans } from "../../shared/extraction.ts";
import type { Phrase } from "../../shared/phrase.ts";
import type { JobOptions } from "../../shared/progress.ts";
import type { Sentence } from "../../shared/sentence.ts";
import type { Span } from "../../shared/span.ts";
import { isDecided, type TrainingSentence } from "../../shared/training.ts";
import { type Triplet, wordsKey } from "../../shared/triplet.ts";
import { shardsOf } from "../project/outline.ts";
import type { Snapshot } from "../project/snapshot.ts";
import { countsOf } from "../project/state.ts";

/** How many sentences without a decision go along, to keep the extractor close to the starter. */
const UNDECIDED = 300;

/** More than a thorough retraining takes in. Sending every one of a large project would hold up the window. */
const MAX_DECIDED = 20_000;

/** Sorts by the time of the latest decision. Without one, as after an import, the document's hash draws a sample. */
function recencyOf({ triplets, reviewed, document }: Sentence): string {
  const times = triplets.map(({ history }) => history?.at(-1)?.time ?? "");
  return `${times.reduce((a, b) => (a > b ? a : b), reviewed?.time ?? "")} ${document}`;
}

/** The sentences with a decision, the latest first, and an even sample of the others. */
export async function trainingSentences(snapshot: Snapshot, { signal }: JobOptions = {}): Promise<TrainingSentence[]> {
  const stride = Math.ceil(countsOf(snapshot.state.shards).sentences / UNDECIDED);
  const sample: TrainingSentence[] = [];
  let decided: { training: TrainingSentence; recency: string }[] = [];
  let undecided = 0;
  const latest = (): typeof decided =>
    decided.sort((a, b) => Number(a.recency < b.recency) - Number(a.recency > b.recency)).slice(0, MAX_DECIDED);
  for await (const shard of shardsOf(snapshot, { signal, background: true })) {
    for (const sentence of (await snapshot.read(shard)).sentences) {
      const training = trainingSentenceOf(sentence);
      if (isDecided(training)) decided.push({ training, recency: recencyOf(sentence) });
      else if (undecided++ % stride === 0) sample.push(training);
    }
    if (decided.length > 2 * MAX_DECIDED) decided = latest();
  }
  return [...latest().map(({ training }) => training), ...sample];
}

/** A triplet that the extractor cannot express is left out, and makes the sentence incomplete if it is accepted. */
export function trainingSentenceOf(sentence: Sentence): TrainingSentence {
  const { accepted = [], rejected = [], suggested = [] } = Object.groupBy(sentence.triplets, ({ status }) => status);
  // The same words can be rejected under one label and accepted under another.
  const right = new Map(accepted.map((triplet) => [wordsKey(triplet), triplet]));
  const wrong = rejected.filter((triplet) => !right.has(wordsKey(triplet)));
  const expressed = [...right.values()].flatMap((triplet) => tripletSpans(sentence, triplet) ?? []);
  return {
    text: sentence.text,
    group: sentence.document,
    complete: sentence.reviewed !== undefined && suggested.length === 0 && expressed.length === right.size,
    accepted: expressed,
    rejected: wrong.flatMap((triplet) => tripletSpans(sentence, triplet) ?? []),
  };
}

function tripletSpans(sentence: Sentence, triplet: Triplet): TripletSpans | undefined {
  /** Null if the phrase is just the text that no span stands for; undefined if it cannot be expressed. */
  function spanOf(phrase: Phrase | undefined, implied?: string): Span | null | undefined {
    if (!phrase || phrase.spans.length > 1) return undefined;
    if (!phrase.spans[0]) return phrase.text === implied ? null : undefined;
    const [start, end] = phrase.spans[0].map((offset) => offset - sentence.start);
    return start! >= 0 && end! <= sentence.text.length ? [start!, end!] : undefined;
  }
  const head = spanOf(triplet.head);
  const relation = spanOf(triplet.relation, IMPLIED_RELATION);
  const tail = spanOf(triplet.tail, "");
  return head && relation !== undefined && tail !== undefined ? { head, relation, tail } : undefined;
}
