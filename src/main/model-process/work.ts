import { DEFAULT_GENERATOR } from "../../shared/language-model.ts";
import type { TrainingReport } from "../../shared/training.ts";
import { extract } from "../extraction/extract.ts";
import { extractLabelled } from "../extraction/labelled/extract.ts";
import { paths } from "../paths.ts";
import { fineTune } from "../training/fine-tune.ts";
import { tally } from "../training/measure.ts";
import type { Extractors } from "./extractors.ts";
import { crossPredict, retrainLabelled } from "./labelled-work.ts";
import { type OnProgress, retrainAndCompare } from "./promotion.ts";
import type { Kind, RequestOf, ResultOf, RetrainRequest } from "./protocol.ts";
import { assessRules, auditModels, checkRules, induceRules } from "./rule-work.ts";
import { synthesizeWith } from "./synthesis-work.ts";

const MAX_MEASURED = 300;

async function retrain(
  request: RetrainRequest,
  extractors: Extractors,
  onProgress: OnProgress,
): Promise<TrainingReport> {
  await using starter = await extractors.open(request.starter);
  const header = { kind: "open", encoder: starter.encoder, layers: starter.layers } as const;
  return await retrainAndCompare(
    {
      ...request,
      maxMeasured: MAX_MEASURED,
      train: async (sentences, random, onTraining) => ({
        ...header,
        ...(await fineTune(sentences, {
          starter,
          random,
          thorough: request.thorough,
          runtime: extractors.runtime,
          compile: (weights) => extractors.compile({ ...header, weights }),
          onProgress: onTraining,
        })),
      }),
      async tally(source, sentences) {
        await using extractor = await (typeof source === "string"
          ? extractors.open(source)
          : extractors.compile(source));
        return await tally(extractor, sentences);
      },
    },
    onProgress,
  );
}

export const work: {
  [K in Kind]: (request: RequestOf<K>, extractors: Extractors, onProgress: OnProgress) => Promise<ResultOf<K>>;
} = {
  retrain,
  retrainLabelled,
  crossPredict,
  synthesize: synthesizeWith,

  async prepareModels(_, extractors, onProgress) {
    const stage = "Preparing the models (once)";
    onProgress({ stage, fraction: 0 });
    await using _fast = await extractors.open(paths.starters.fast);
    await using _open = await extractors.open(paths.starters.open);
    await using extractor = await extractors.openLabelled(extractors.labelledStarter);
    await extractor.verifier();
    await (await extractors.languageModel(undefined, paths.inducer))[Symbol.asyncDispose]();
    onProgress({ stage, fraction: 0.3 });
    await (
      await extractors.languageModel(DEFAULT_GENERATOR, paths.generator(DEFAULT_GENERATOR))
    )[Symbol.asyncDispose]();
  },
  induceRules,
  assessRules,
  checkRules,
  auditModels,

  async extractLabelled({ extractor: path, labelSet, sentences }, extractors) {
    await using extractor = await extractors.openLabelled(path);
    return await extractLabelled(extractor, labelSet, sentences);
  },

  async extract(request, extractors) {
    await using extractor = await extractors.open(request.extractor);
    return await extract(extractor, request.sentences, request.plays);
  },
};
