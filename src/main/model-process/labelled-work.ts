// The model process's training jobs for extraction with labels.
import { TercetError } from "../../shared/error.ts";
import type { LabelledSentence, LabelSet, Prediction } from "../../shared/labelled.ts";
import { isDecided, type TrainingReport } from "../../shared/training.ts";
import type { ExtractorFile } from "../extraction/extractor-file.ts";
import type { LabelledExtractor } from "../extraction/labelled/experts.ts";
import { extractLabelled } from "../extraction/labelled/extract.ts";
import { encoderNamed } from "../models/own-encoder.ts";
import { type Random, seededRandom } from "../nn/random.ts";
import { teachExplanations } from "../rules/teach-explanations.ts";
import { hashOf } from "../training/held-out.ts";
import { fineTuneLabelled } from "../training/labelled/fine-tune.ts";
import { tallyLabelled } from "../training/labelled/measure.ts";
import type { Extractors } from "./extractors.ts";
import { type OnProgress, retrainAndCompare } from "./promotion.ts";
import type { CrossPredictRequest, RetrainLabelledRequest } from "./protocol.ts";

const MAX_MEASURED = { quick: 50, thorough: 500 };
const FOLDS = 3;

async function trainFile(
  {
    labelSet,
    sentences,
    examples,
    explanations = [],
    thorough = false,
    encoder: name,
  }: CrossPredictRequest & Partial<RetrainLabelledRequest>,
  extractors: Extractors,
  random: Random,
  onProgress: OnProgress,
): Promise<ExtractorFile & { trainedSentences: number }> {
  if (labelSet.labels.length === 0)
    throw new TercetError("nothing-to-train", "There are no labels to learn. Add one first.");
  await using extractor = await extractors.openLabelled(extractors.labelledStarter);
  const encoder = name === undefined ? extractor.encoder : encoderNamed(name);
  if (!encoder) throw new TercetError("not-found", `There is no encoder "${name}". Choose its folder again.`);
  const header = { kind: "labelled", encoder, labelSet } as const;
  await using own =
    encoder === extractor.encoder ? undefined : await extractors.features({ ...header, weights: new Map() });
  const { runtime } = extractors;
  if (explanations.length > 0) onProgress({ stage: "Reading the sentences with the approved rules", fraction: 0 });
  // First, so that the threshold is set with the explanations' say.
  const explained = await teachExplanations({
    ...extractor,
    labelSet,
    sentences,
    explanations,
    thorough,
    runtime,
    random: seededRandom(0),
  });
  const { weights, trainedSentences } = await fineTuneLabelled(sentences, {
    extractor: { ...extractor, explained },
    labelSet,
    examples,
    features: own?.resource,
    thorough,
    compile: (halfway) => extractors.compileLabelled({ ...header, weights: halfway }),
    runtime,
    random,
    onProgress,
  });
  return {
    ...header,
    explanations: explained.explanations,
    weights: new Map([...weights, ...explained.weights]),
    trainedSentences,
  };
}

/** Runs `task` with the extractor at a path, or with one that is not written yet. */
async function withExtractor<Result>(
  source: string | ExtractorFile,
  labelSet: LabelSet,
  extractors: Extractors,
  task: (extractor: LabelledExtractor) => Promise<Result>,
): Promise<Result> {
  await using stored = await extractors.openLabelled(typeof source === "string" ? source : extractors.labelledStarter);
  await using predictor = typeof source === "string" ? undefined : await extractors.compileLabelled(source);
  if (!predictor) return await task(stored);
  const { explanations = [], weights } = predictor;
  return await task({
    ...stored,
    learned: { predictor, labelSet },
    explained: { explanations, weights, runtime: extractors.runtime },
  });
}

export async function retrainLabelled(
  request: RetrainLabelledRequest,
  extractors: Extractors,
  onProgress: OnProgress,
): Promise<TrainingReport> {
  const { labelSet } = request;
  return retrainAndCompare<LabelledSentence>(
    {
      ...request,
      starter: extractors.labelledStarter,
      hasExamples: Boolean(request.examples?.length),
      maxMeasured: MAX_MEASURED[request.thorough ? "thorough" : "quick"],
      train: (sentences, random, onTraining) => trainFile({ ...request, sentences }, extractors, random, onTraining),
      tally: (source, sentences) =>
        withExtractor(source, labelSet, extractors, (extractor) => tallyLabelled(extractor, labelSet, sentences)),
    },
    onProgress,
  );
}

export async function crossPredict(
  { labelSet, sentences }: CrossPredictRequest,
  extractors: Extractors,
  onProgress: OnProgress,
): Promise<Prediction[]> {
  // Copies of a sentence share a fold, or one would give the other's answer away.
  const foldOf = ({ text }: LabelledSentence): number => hashOf(text) % FOLDS;
  const predictions: Prediction[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const inside = [...sentences.entries()].filter(([, sentence]) => foldOf(sentence) === fold);
    if (inside.length === 0) continue;
    const others = sentences.filter((sentence) => foldOf(sentence) !== fold && isDecided(sentence));
    const report: OnProgress = ({ fraction }) =>
      onProgress({ stage: "Checking each sentence against the others", fraction: (fold + fraction) / FOLDS });
    const source =
      others.length > 0
        ? await trainFile({ labelSet, sentences: others }, extractors, seededRandom(fold), report)
        : extractors.labelledStarter;
    const inputs = inside.map(([, { text }]) => ({ text }));
    const found = await withExtractor(source, labelSet, extractors, (extractor) =>
      extractLabelled(extractor, labelSet, inputs),
    );
    predictions.push(...inside.map(([sentence], index) => ({ sentence, triplets: found[index]! })));
  }
  return predictions.sort((a, b) => a.sentence - b.sentence);
}
