import type { Explored } from "../../shared/edits/suggest.ts";
import { TercetError } from "../../shared/error.ts";
import { DEFAULT_PLAYS } from "../../shared/extraction.ts";
import { extractorInUse, type ExtractorName, type ExtractorSettings, kindOf } from "../../shared/extractor-in-use.ts";
import { type ExtractorKind, type Extractors, STARTER } from "../../shared/extractor-version.ts";
import type { LabelledInput, LabelSet } from "../../shared/labelled.ts";
import type { JobOptions } from "../../shared/progress.ts";
import type { ModelProcess } from "../model-process/client.ts";
import { paths } from "../paths.ts";
import { extractorName, pathIn } from "../project/layout.ts";

/** An extractor of either kind, ready to be asked. */
export interface Extractor {
  readonly path: string;
  /** A labelled extractor has one, and an open one does not. */
  readonly labelSet?: LabelSet;
}

export type ModelOptions = JobOptions & { readonly background?: boolean };

/** Keeps progress moving, and lets a long job be cancelled soon. */
export const BATCH_SENTENCES = 128;

export function extractorPath(
  folder: string,
  { kind, version }: ExtractorName,
  { multilingual }: Pick<Extractors, "multilingual">,
): string {
  if (version !== STARTER) return pathIn(folder, "extractors", extractorName(version));
  return paths.starters[kind === "open" && multilingual ? "multilingual" : kind];
}

export function labelSetOf({ schema: { labels, types } }: ExtractorSettings): LabelSet {
  if (labels.length === 0) throw new TercetError("bad-input", "The project has no labels yet. Add some first.");
  return { labels, types };
}

/** One of a project's extractors, by default the one in use, with the project's labels as they are now. */
export function projectExtractor(
  folder: string,
  settings: ExtractorSettings,
  name = extractorInUse(settings),
): Extractor {
  return {
    path: extractorPath(folder, name, settings.extractors),
    labelSet: name.kind === "open" ? undefined : labelSetOf(settings),
  };
}

/** Checks a version that the user named. Without `kind`, "starter" is that of the kind in use. */
export function findVersion(settings: ExtractorSettings, version: string, kind?: ExtractorKind): ExtractorName {
  if (version === STARTER) return { version, kind: kind ?? extractorInUse(settings).kind };
  const { versions } = settings.extractors;
  const found = versions.find(({ id }) => id === version);
  if (found) return { version, kind: kindOf(found) };
  const ids = [STARTER, ...versions.map(({ id }) => id)].join(", ");
  throw new TercetError("not-found", `There is no extractor "${version}". The project has ${ids}.`);
}

/** Per sentence: the chosen triplets, then the alternatives, each by falling confidence. */
export async function explore(
  models: ModelProcess,
  { path: extractor, labelSet }: Extractor,
  inputs: readonly LabelledInput[],
  { plays = DEFAULT_PLAYS, ...options }: ModelOptions & { readonly plays?: number },
): Promise<Explored[][]> {
  const explored: Explored[][] = [];
  for (let done = 0; done < inputs.length; done += BATCH_SENTENCES) {
    if (done > 0) options.onProgress?.({ stage: "Extracting", fraction: done / inputs.length });
    const sentences = inputs.slice(done, done + BATCH_SENTENCES);
    const batch = labelSet
      ? models.run("extractLabelled", { extractor, labelSet, sentences }, options)
      : models.run("extract", { extractor, plays, sentences }, options);
    explored.push(...(await batch));
  }
  return explored;
}

/** Reports a step's progress as the stretch of a larger job that it is. */
export function partOf(options: ModelOptions, index: number, parts: number, stage?: string): ModelOptions {
  return {
    ...options,
    onProgress: (progress) =>
      options.onProgress?.({ stage: stage ?? progress.stage, fraction: (index + progress.fraction) / parts }),
  };
}
