import type { Assessment } from "../../shared/assessment.ts";
import { versionInUse } from "../../shared/extractor-in-use.ts";
import { type ExtractorKind, STARTER } from "../../shared/extractor-version.ts";
import type { LabelledSentence } from "../../shared/labelled.ts";
import type { JobOptions } from "../../shared/progress.ts";
import type { TrainingReport, TrainingSentence } from "../../shared/training.ts";
import type { ModelProcess } from "../model-process/client.ts";
import { MULTILINGUAL } from "../models/catalog.ts";
import { modelName } from "../models/own-model.ts";
import type { Snapshot } from "../project/snapshot.ts";
import { collect, type Collected, type Placed } from "./collect.ts";
import { examplesToTrainOn } from "./examples/store.ts";
import { explore, extractorPath, labelSetOf, type ModelOptions } from "./extractor.ts";
import { assessLabelled, assessOpen } from "./reports/assessment.ts";
import { explanationsOf } from "./rules/at-work.ts";
import { labelledSentenceOf, trainingSentenceOf } from "./training-sentences.ts";

/** A project's decisions at one moment, and how one kind of extractor trains on them and is scored on them. */
export interface Material<Training = TrainingSentence<unknown>> extends Collected<Training> {
  train(sentences: readonly Placed<Training>[], run: Run, options: ModelOptions): Promise<TrainingReport>;
  /** The sentences must be complete. The extractor gets their text and nothing else. */
  assess(extractor: string, sentences: readonly Placed<Training>[], options: ModelOptions): Promise<Assessment>;
}

interface Run {
  /** Where the new extractor goes. */
  readonly out: string;
  readonly thorough: boolean;
  /** The version that it is compared with, by default the one in use. */
  readonly current?: string;
}

/** A project to learn from, and the process that does the learning. */
export interface Source {
  readonly folder: string;
  readonly snapshot: Snapshot;
  readonly models: ModelProcess;
}

export type Study<Result> = (source: Source, options: JobOptions) => Promise<Result>;

export function materialOf(source: Source, kind: ExtractorKind, options: JobOptions): Promise<Material> {
  return kind === "open" ? openMaterial(source, options) : labelledMaterial(source, options);
}

function textsOf(sentences: readonly TrainingSentence<unknown>[]): { text: string }[] {
  return sentences.map(({ text }) => ({ text }));
}

async function openMaterial(
  { folder, snapshot, models }: Source,
  job: JobOptions,
): Promise<Material<TrainingSentence>> {
  const collected = await collect(snapshot, trainingSentenceOf, job);
  const { extractors } = snapshot.state.settings;
  const pathOf = (version: string): string => extractorPath(folder, { kind: "open", version }, extractors);
  const inUse = versionInUse(extractors, "open");
  return {
    ...collected,
    train(decided, { current = inUse, ...run }, options) {
      const sentences = [...decided, ...collected.undecided];
      return models.run("retrain", { ...run, starter: pathOf(STARTER), current: pathOf(current), sentences }, options);
    },
    async assess(path, sentences, options) {
      const explored = await explore(models, { path }, textsOf(sentences), options);
      return assessOpen(sentences, explored);
    },
  };
}

async function labelledMaterial(
  { folder, snapshot, models }: Source,
  job: JobOptions,
): Promise<Material<LabelledSentence>> {
  const { settings } = snapshot.state;
  const labelSet = labelSetOf(settings);
  const { multilingual, encoder = multilingual && modelName(MULTILINGUAL) } = settings.extractors;
  const collected = await collect(snapshot, labelledSentenceOf, job);
  return {
    ...collected,
    train(sentences, { current: version = versionInUse(settings.extractors, "labelled"), ...run }, options) {
      const current = extractorPath(folder, { kind: "labelled", version }, settings.extractors);
      const examples = examplesToTrainOn(snapshot.state, [...collected.decided, ...collected.audited]);
      const explanations = explanationsOf(snapshot.state);
      return models.run(
        "retrainLabelled",
        { ...run, current, labelSet, sentences, examples, explanations, encoder },
        options,
      );
    },
    async assess(path, sentences, options) {
      const explored = await explore(models, { path, labelSet }, textsOf(sentences), options);
      return assessLabelled(sentences, explored, labelSet.labels);
    },
  };
}
