import { resolve } from "node:path";
import { extractorInUse } from "../../shared/extractor-in-use.ts";
import type { ExtractorKind } from "../../shared/extractor-version.ts";
import { counted } from "../../shared/wording.ts";
import { writeExport } from "../api/export/save.ts";
import { retrain } from "../api/retrain.ts";
import { Suggester } from "../api/suggester.ts";
import * as versions from "../api/versions.ts";
import { Project } from "../project/project.ts";
import { adviseOnProject } from "./encoder-advice.ts";
import { startModels } from "./models.ts";
import { reading } from "./read-project.ts";
import { print, runCancellably } from "./terminal.ts";
import { writing } from "./write-project.ts";

export function suggest(folder: string): Promise<void> {
  return writing(Project.open(folder), async (workspace) => {
    await adviseOnProject(workspace);
    using models = startModels();
    const count = await runCancellably((job) => new Suggester(workspace, models).suggestAll(undefined, job));
    return `Made suggestions for ${counted(count, "sentence")}.`;
  });
}

export function train(folder: string, { thorough = false }: { thorough?: boolean }): Promise<void> {
  return writing(Project.open(folder), async (workspace) => {
    await adviseOnProject(workspace);
    using models = startModels();
    const version = await runCancellably((job) => retrain(workspace, models, { thorough }, job));
    return JSON.stringify({ ...version, current: extractorInUse(workspace.summary).version });
  });
}

export function restore(folder: string, version: string): Promise<void> {
  return writing(Project.open(folder), async (workspace) => {
    await workspace.edit((draft) => versions.restoreVersion(draft, version));
    return `The project's extractor is ${version} now.`;
  });
}

interface ConfigureOptions {
  readonly suggestions?: ExtractorKind;
  readonly automatic?: "on" | "off";
  readonly multilingual?: boolean;
  /** False for --no-encoder. */
  readonly encoder?: string | false;
}

export function configure(folder: string, options: ConfigureOptions): Promise<void> {
  const { suggestions, automatic, multilingual, encoder } = options;
  return writing(Project.open(folder), async (workspace) => {
    const { summary } = await versions.configure(workspace, {
      kind: suggestions,
      automatic: automatic && automatic === "on",
      multilingual,
      encoder: encoder === false ? null : encoder && resolve(encoder),
    });
    const { automatic: isAutomatic = true, encoder: name = null } = summary.extractors;
    return JSON.stringify({
      suggestions: extractorInUse(summary).kind,
      automatic: isAutomatic,
      multilingual: summary.extractors.multilingual ?? false,
      encoder: name,
    });
  });
}

export function exportExtractor(
  folder: string,
  named: string | undefined,
  { out, replace }: { out: string; replace?: boolean },
): Promise<void> {
  return reading(folder, async ({ state: { settings } }) => {
    const version = named ?? extractorInUse(settings).version;
    const content = await versions.readVersion(folder, settings, version);
    await print(`Exported ${version} to ${await writeExport(resolve(folder), { path: out, replace }, content)}.\n`);
  });
}
