import { rm } from "node:fs/promises";
import { dirname } from "node:path";
import { TercetError } from "../../shared/error.ts";
import { type ExtractorVersion, STARTER } from "../../shared/extractor-version.ts";
import type { JobOptions } from "../../shared/progress.ts";
import type { ModelProcess } from "../model-process/client.ts";
import type { Draft } from "../project/draft.ts";
import { syncFolder } from "../project/durable-file.ts";
import type { Snapshot } from "../project/snapshot.ts";
import { saving } from "../project/system-error.ts";
import { extractorPath } from "./extractor-path.ts";
import { trainingSentences } from "./training-sentences.ts";
import type { Workspace } from "./workspace.ts";

/** Makes a project's next extractor version, and puts it to use unless it proves worse. One run at a time. */
export async function retrain(
  workspace: Workspace,
  models: ModelProcess,
  thorough: boolean,
  options: JobOptions,
): Promise<ExtractorVersion> {
  const { folder } = workspace.project;
  const version = await workspace.read((snapshot) => trainVersion(snapshot, folder, models, thorough, options));
  await workspace.edit((draft) => {
    const { current, versions, made } = draft.state.settings.extractors;
    const next = version.outcome === "worse" ? current : version.id;
    draft.putSettings({ extractors: { current: next, versions: [...versions, version], made: made + 1 } });
  });
  return version;
}

async function trainVersion(
  snapshot: Snapshot,
  folder: string,
  models: ModelProcess,
  thorough: boolean,
  options: JobOptions,
): Promise<ExtractorVersion> {
  options.onProgress?.({ stage: "Collecting your decisions", fraction: 0 });
  const sentences = await trainingSentences(snapshot, options);
  const { current, made } = snapshot.state.settings.extractors;
  const id = `v${made + 1}`;
  const out = extractorPath(folder, id);
  // Whatever is there was left by a run that did not finish.
  await saving(out, () => rm(out, { force: true }));
  const request = {
    starter: extractorPath(folder, STARTER),
    current: extractorPath(folder, current),
    out,
    sentences,
    thorough,
  };
  const report = await models.run("retrain", request, { ...options, background: true });
  await saving(out, () => syncFolder(dirname(out)));
  return { id, time: new Date().toISOString(), thorough, ...report };
}

export function restoreVersion(draft: Draft, version: string): void {
  const { extractors } = draft.state.settings;
  const ids = [STARTER, ...extractors.versions.map(({ id }) => id)];
  if (!ids.includes(version)) {
    throw new TercetError("not-found", `There is no extractor "${version}". The project has ${ids.join(", ")}.`);
  }
  draft.putSettings({ extractors: { ...extractors, current: version } });
}
