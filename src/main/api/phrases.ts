// Which relation phrases a corpus uses, and which labels they stand for.
import { BARE_VERB } from "../../shared/clause-facts.ts";
import type { FrequentPhrase } from "../../shared/contract/schema.ts";
import { type Statement, statementOf } from "../../shared/edits/suggest.ts";
import { versionInUse } from "../../shared/extractor-in-use.ts";
import { fold } from "../../shared/fold.ts";
import type { LabelledInput } from "../../shared/labelled.ts";
import type { JobOptions } from "../../shared/progress.ts";
import type { Sentence } from "../../shared/sentence.ts";
import { seededRandom } from "../nn/random.ts";
import { outlinesOf, type SentenceOutline, type TripletOutline } from "../project/outline.ts";
import { isSwapped } from "./candidates.ts";
import type { Source } from "./material.ts";
import { explore, type Extractor, partOf, projectExtractor } from "./extractor.ts";
import { firstOf, inRandomOrder } from "./random-sentences.ts";
import { mappingBy } from "./rules/at-work.ts";
import { approvedRules } from "./rules/store.ts";
import { Counter } from "./tally.ts";
import { spanIn } from "./training-sentences.ts";

const MAX_PHRASES = 30;
const EXAMPLES = 3;

/** The open extractor reads this many sentences that have no open triplets. */
const SAMPLE_SENTENCES = 300;

interface Example {
  readonly sentence: Sentence;
  readonly triplet: Statement;
}

/** The folded phrase of an open triplet that still wants a label. One whose pair has a label the other way does not. */
export function unmappedPhrase({ triplets }: SentenceOutline, triplet: TripletOutline): string | undefined {
  const { head, relation, tail, label, status } = triplet;
  if (!relation || !tail || label !== undefined || status === "rejected") return undefined;
  return triplets.some((other) => other.label && other.head === tail && other.tail === head)
    ? undefined
    : fold(relation);
}

/** The relation phrases that recur in the project's open triplets and in a sample of its other sentences. */
export async function frequentPhrases(source: Source, job: JobOptions): Promise<FrequentPhrase[]> {
  const { folder, snapshot, models } = source;
  const { settings } = snapshot.state;
  const extractorOf = (kind: "open" | "labelled"): Extractor =>
    projectExtractor(folder, settings, { kind, version: versionInUse(settings.extractors, kind) });
  const [stored, all] = [new Counter(), new Counter()];
  for await (const [, outline] of outlinesOf(snapshot, job)) {
    for (const sentence of outline) {
      for (const triplet of sentence.triplets) stored.add(unmappedPhrase(sentence, triplet));
    }
  }

  const lacksPhrases = ({ triplets }: SentenceOutline): boolean => triplets.every(({ relation }) => !relation);
  const sample = await firstOf(inRandomOrder(snapshot, {}, lacksPhrases, seededRandom(0)), SAMPLE_SENTENCES);
  const texts = sample.map(({ sentence: { text } }) => ({ text }));
  const explored = await explore(models, extractorOf("open"), texts, partOf({ ...job, background: true }, 0, 2));
  const sampled = sample.flatMap(({ sentence }, index) =>
    explored[index]!.filter(({ chosen, tail }) => chosen && tail).map((each) => ({
      sentence,
      triplet: statementOf(sentence, each),
    })),
  );
  const sampledBy = Map.groupBy(sampled, ({ triplet }) => fold(triplet.relation!.text));
  for (const phrase of [...stored.keys(), ...sampledBy.keys()].filter((each) => !BARE_VERB.test(each))) {
    all.set(phrase, (stored.get(phrase) ?? 0) + (sampledBy.get(phrase)?.length ?? 0));
  }

  const mappings = approvedRules(snapshot.state).map((rule) => mappingBy(rule, settings.schema.labels));
  const phrases: FrequentPhrase[] = [];
  for (const { value: phrase, count } of all.top(MAX_PHRASES)) {
    job.onProgress?.({ stage: "Matching phrases with labels", fraction: (1 + phrases.length / MAX_PHRASES) / 2 });
    const examples = [
      ...(stored.has(phrase) ? await storedExamples(source, phrase) : []),
      ...(sampledBy.get(phrase) ?? []),
    ];
    const voters = examples.slice(0, EXAMPLES);
    const proposal =
      mappings.map((labelFor) => labelFor(phrase)).find(Boolean) ??
      (settings.schema.labels.length > 0 ? await propose(source, extractorOf("labelled"), voters, job) : undefined);
    const { head, relation, tail } = examples[0]!.triplet;
    phrases.push({ phrase, count, stored: stored.get(phrase) ?? 0, example: { head, relation, tail }, proposal });
  }
  return phrases;
}

async function storedExamples({ snapshot }: Source, phrase: string): Promise<Example[]> {
  const isIt = (sentence: SentenceOutline, triplet: TripletOutline): boolean =>
    unmappedPhrase(sentence, triplet) === phrase;
  const examples: Example[] = [];
  for await (const [shard, outline] of outlinesOf(snapshot)) {
    for (const outlined of outline) {
      const place = outlined.triplets.findIndex((triplet) => isIt(outlined, triplet));
      if (place < 0) continue;
      const { sentence } = (await snapshot.pick(shard, [outlined.index]))[0]!;
      if (examples.push({ sentence, triplet: sentence.triplets[place]! }) === EXAMPLES) return examples;
    }
  }
  return examples;
}

/** The label, and its direction, that the labelled extractor chooses for most of a phrase's examples. */
async function propose(
  { models }: Source,
  extractor: Extractor,
  examples: readonly Example[],
  { signal }: JobOptions,
): Promise<FrequentPhrase["proposal"]> {
  const inputs = examples.flatMap(({ sentence, triplet }) => {
    const [head, tail] = [spanIn(sentence, triplet.head), spanIn(sentence, triplet.tail)];
    return head && tail ? [{ text: sentence.text, fixed: { head, tail } } satisfies LabelledInput] : [];
  });
  const explored = await explore(models, extractor, inputs, { signal, background: true });
  const votes = inputs.flatMap(({ fixed }, index) => {
    const best = explored[index]!.find(({ chosen }) => chosen);
    return best && "label" in best ? [{ label: best.label, swap: isSwapped(best, fixed) }] : [];
  });
  return Map.groupBy(votes, (vote) => JSON.stringify(vote))
    .values()
    .find((same) => 2 * same.length > inputs.length)?.[0];
}
