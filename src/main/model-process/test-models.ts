// For tests: the real model process, with the models in their default folder.
import type { Extraction } from "../../shared/extraction.ts";
import type { LabelledExtraction } from "../../shared/labelled.ts";
import type { Span } from "../../shared/span.ts";
import { defaultModelsDir } from "../models/download.ts";
import { paths } from "../paths.ts";
import { ModelProcess } from "./client.ts";
import { forkModelProcess } from "./fork.ts";
import type { ModelChannel, StartModelProcess } from "./protocol.ts";

/** `channels` collects every process that is started. One thread each, since test files run side by side. */
export function testModels(): { models: ModelProcess; channels: ModelChannel[] } {
  const channels: ModelChannel[] = [];
  const start: StartModelProcess = (environment) => {
    channels.push(forkModelProcess(paths.modelProcess)(environment));
    return channels.at(-1)!;
  };
  return { models: new ModelProcess({ start, modelsDir: defaultModelsDir(), fetch, threads: 1 }), channels };
}

/** The chosen triplets as head|relation|tail, in alphabetical order. */
export function chosenTexts(text: string, extractions: readonly Extraction[]): string[] {
  return extractions
    .filter(({ chosen }) => chosen)
    .map(({ head, relation, tail }) =>
      [head, relation, tail].map((span) => (span ? text.slice(...span) : "")).join("|"),
    )
    .toSorted();
}

/** The chosen triplets as head|label|tail, in alphabetical order. */
export function labelledTexts(text: string, extractions: readonly LabelledExtraction[]): string[] {
  return extractions
    .filter(({ chosen }) => chosen)
    .map(({ head, label, tail }) => [text.slice(...head), label, text.slice(...tail)].join("|"))
    .toSorted();
}

export function spanIn(text: string, words: string): Span {
  return [text.indexOf(words), text.indexOf(words) + words.length];
}
