import { TercetError } from "../../shared/error.ts";
import type { Progress } from "../../shared/progress.ts";
import { isDecided, type TrainingReport } from "../../shared/training.ts";
import { extract } from "../extraction/extract.ts";
import { readExtractorHeader, writeExtractor } from "../extraction/extractor-file.ts";
import { seededRandom, shuffled } from "../nn/random.ts";
import { fineTune } from "../training/fine-tune.ts";
import { chooseHoldOut, splitBy } from "../training/held-out.ts";
import { isWorse, scoresOf, tally } from "../training/measure.ts";
import type { Extractors } from "./extractors.ts";
import type { Kind, RequestOf, ResultOf, RetrainRequest } from "./protocol.ts";

/** A retraining is measured on a sample of this many held-out sentences, so that it stays quick. */
const MAX_MEASURED = 300;

type OnProgress = (progress: Progress) => void;

async function retrain(
  request: RetrainRequest,
  extractors: Extractors,
  onProgress: OnProgress,
): Promise<TrainingReport> {
  const started = performance.now();
  const holdOut = chooseHoldOut(request.sentences);
  const split = splitBy(holdOut, request.sentences);
  if (!split.training.some(isDecided)) {
    throw new TercetError(
      "nothing-to-train",
      "There is nothing to learn from yet. Accept, reject or add some triplets first.",
    );
  }
  const random = seededRandom(0);
  await using starter = await extractors.open(request.starter);
  const { encoder } = starter;
  const { weights, trainedSentences } = await fineTune(split.training, {
    starter,
    random,
    thorough: request.thorough,
    runtime: extractors.runtime,
    compile: (halfway) => extractors.compile({ encoder, weights: halfway }),
    onProgress: ({ stage, fraction }) => onProgress({ stage, fraction: 0.9 * fraction }),
  });

  const heldOut = shuffled(split.heldOut, random).slice(0, MAX_MEASURED);
  const measure = async (): Promise<Pick<TrainingReport, "outcome" | "scores">> => {
    if (holdOut === "nothing") return { outcome: "unmeasured" };
    onProgress({ stage: "Comparing on held-out sentences", fraction: 0.9 });
    // An extractor that trained on today's held-out sentences would win from memory, so the starter stands in for it.
    const isFair = (await readExtractorHeader(request.current)).holdOut === holdOut;
    await using rival = await extractors.open(isFair ? request.current : request.starter);
    await using trained = await extractors.compile({ encoder, weights });
    const [before, after] = [await tally(rival, heldOut), await tally(trained, heldOut)];
    return {
      outcome: isWorse(before, after, random) ? "worse" : "promoted",
      scores: { before: scoresOf(before), after: scoresOf(after) },
    };
  };
  const verdict = await measure();
  await writeExtractor(request.out, { encoder, holdOut, weights });
  return {
    ...verdict,
    trainedSentences,
    heldOutSentences: heldOut.length,
    seconds: (performance.now() - started) / 1000,
  };
}

export const work: {
  [K in Kind]: (request: RequestOf<K>, extractors: Extractors, onProgress: OnProgress) => Promise<ResultOf<K>>;
} = {
  retrain,

  async extract(request, extractors) {
    await using extractor = await extractors.open(request.extractor);
    return await extract(extractor, request.sentences, request.plays);
  },

  async evaluate({ extractor: path, sentences }, extractors) {
    await using extractor = await extractors.open(path);
    const heldOut = extractor.holdOut
      ? splitBy(extractor.holdOut, sentences).heldOut
      : sentences.filter(({ complete }) => complete);
    return {
      heldOutSentences: heldOut.length,
      ...(heldOut.length > 0 && { scores: scoresOf(await tally(extractor, heldOut)) }),
    };
  },
};
