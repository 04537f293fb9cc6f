// Counts what an extractor got right in reviewed sentences, and compares two.
import type { TripletSpans } from "../../shared/extraction.ts";
import type { LabelledSpans, LabelSet } from "../../shared/labelled.ts";
import type { Scores, TrainingSentence } from "../../shared/training.ts";
import { splitWords } from "../../shared/words.ts";
import { wordsUnder } from "../extraction/pieces.ts";
import { NO_WORDS, similarity, type WordTriplet } from "../extraction/word-triplet.ts";
import { oneOf, type Random } from "../nn/random.ts";
import { harmonicMean, pairedSum } from "./pairing.ts";

const RESAMPLES = 1000;
const SIGNIFICANCE = 0.05;

/** One sentence's counts. `matched` is the summed similarity of triplets paired one to one. */
export interface Tally {
  readonly matched: number;
  readonly predicted: number;
  readonly gold: number;
}

export function tallyOf({ text, accepted }: TrainingSentence, predicted: readonly TripletSpans[]): Tally {
  const words = splitWords(text);
  const inWords = ({ relation, head, tail }: TripletSpans): WordTriplet => [
    relation ? wordsUnder(words, relation) : NO_WORDS,
    wordsUnder(words, head),
    tail ? wordsUnder(words, tail) : NO_WORDS,
  ];
  const found = predicted.map(inWords);
  const matched = pairedSum(accepted.map(inWords).map((gold) => found.map((each) => similarity(gold, each))));
  return { matched, predicted: found.length, gold: accepted.length };
}

/** A symmetric label matches either way round. */
export function labelledTally(
  { labels }: LabelSet,
  gold: readonly LabelledSpans[],
  predicted: readonly LabelledSpans[],
): Tally {
  const keyOf = ({ head, tail, label }: LabelledSpans): string => {
    const ends = [head.join(), tail.join()];
    return [label, ...(labels.find(({ name }) => name === label)?.symmetric ? ends.sort() : ends)].join(" ");
  };
  const [wanted, found] = [new Set(gold.map(keyOf)), new Set(predicted.map(keyOf))];
  return { matched: wanted.intersection(found).size, predicted: found.size, gold: wanted.size };
}

export function scoresOf(tallies: readonly Tally[]): Scores {
  const total = (count: keyof Tally): number => tallies.reduce((sum, each) => sum + each[count], 0);
  const shareOf = (count: keyof Tally): number => (total(count) === 0 ? 1 : total("matched") / total(count));
  const [precision, recall] = [shareOf("predicted"), shareOf("gold")];
  return { precision, recall, f1: harmonicMean(precision, recall) };
}

/** A paired bootstrap over the sentences: true if F1 falls in at least 95% of the resamples. */
export function isWorse(before: readonly Tally[], after: readonly Tally[], random: Random): boolean {
  const sentences = before.map((_, index) => index);
  let falls = 0;
  for (let round = 0; round < RESAMPLES; round++) {
    const drawn = sentences.map(() => oneOf(sentences, random));
    const f1 = (tallies: readonly Tally[]): number => scoresOf(drawn.map((index) => tallies[index]!)).f1;
    if (f1(after) < f1(before)) falls++;
  }
  return falls >= (1 - SIGNIFICANCE) * RESAMPLES;
}
