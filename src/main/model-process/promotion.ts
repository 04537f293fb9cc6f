// What every retraining does around its training: hold sentences out, compare, and write the version.
import { TercetError } from "../../shared/error.ts";
import type { Progress } from "../../shared/progress.ts";
import { isDecided, type TrainingReport, type TrainingSentence } from "../../shared/training.ts";
import { type ExtractorFile, readExtractorHeader, writeExtractor } from "../extraction/extractor-file.ts";
import { type Random, seededRandom, shuffled } from "../nn/random.ts";
import { chooseHoldOut, splitBy } from "../training/held-out.ts";
import { isWorse, scoresOf, type Tally } from "../training/tally.ts";

export type OnProgress = (progress: Progress) => void;

export interface Retraining<Sentence> {
  readonly sentences: readonly Sentence[];
  /** Synthetic examples, which are enough to learn from. */
  readonly hasExamples?: boolean;
  readonly starter: string;
  readonly current: string;
  readonly out: string;
  /** The comparison uses a sample of this many held-out sentences, so that it stays quick. */
  readonly maxMeasured: number;
  train(
    sentences: readonly Sentence[],
    random: Random,
    onProgress: OnProgress,
  ): Promise<ExtractorFile & { trainedSentences: number }>;
  /** Of the extractor at a path, or of the new one. */
  tally(extractor: string | ExtractorFile, sentences: readonly Sentence[]): Promise<Tally[]>;
}

export async function retrainAndCompare<Sentence extends TrainingSentence<unknown>>(
  retraining: Retraining<Sentence>,
  onProgress: OnProgress,
): Promise<TrainingReport> {
  const started = performance.now();
  const holdOut = chooseHoldOut(retraining.sentences);
  const split = splitBy(holdOut, retraining.sentences);
  if (!retraining.hasExamples && !split.training.some(isDecided)) {
    throw new TercetError(
      "nothing-to-train",
      "There is nothing to learn from yet. Accept, reject or add some triplets first.",
    );
  }
  const random = seededRandom(0);
  const { trainedSentences, ...file } = await retraining.train(split.training, random, ({ stage, fraction }) =>
    onProgress({ stage, fraction: 0.9 * fraction }),
  );

  const heldOut = shuffled(split.heldOut, random).slice(0, retraining.maxMeasured);
  const measure = async (): Promise<Pick<TrainingReport, "outcome" | "scores">> => {
    if (holdOut === "nothing") return { outcome: "unmeasured" };
    onProgress({ stage: "Comparing on held-out sentences", fraction: 0.9 });
    // An extractor that trained on today's held-out sentences would win from memory, so the starter stands in for it.
    const isFair = (await readExtractorHeader(retraining.current)).holdOut === holdOut;
    const before = await retraining.tally(isFair ? retraining.current : retraining.starter, heldOut);
    const after = await retraining.tally(file, heldOut);
    return {
      outcome: isWorse(before, after, random) ? "worse" : "promoted",
      scores: { before: scoresOf(before), after: scoresOf(after) },
    };
  };
  const verdict = await measure();
  await writeExtractor(retraining.out, { ...file, holdOut });
  return {
    ...verdict,
    trainedSentences,
    heldOutSentences: heldOut.length,
    seconds: (performance.now() - started) / 1000,
  };
}
