import { rm } from "node:fs/promises";
import { extractorInUse, fingerprintOf, versionInUse } from "../../shared/extractor-in-use.ts";
import type { Decisions, ExtractorVersion } from "../../shared/extractor-version.ts";
import type { JobOptions } from "../../shared/progress.ts";
import type { ModelProcess } from "../model-process/client.ts";
import { countsOf, type State } from "../project/state.ts";
import { saving } from "../project/system-error.ts";
import { keptExamples } from "./examples/store.ts";
import { materialOf } from "./material.ts";
import { extractorPath } from "./extractor.ts";
import { withVersion } from "./versions.ts";
import type { Workspace } from "./workspace.ts";

/** What a retraining starts from. */
export type Basis = Pick<ExtractorVersion, "kind" | "decisions" | "labelSet" | "encoder" | "multilingual" | "examples">;

export function basisOf(state: State): Basis & { readonly decisions: Decisions } {
  const { settings, shards } = state;
  const { kind } = extractorInUse(settings);
  const { reviewed, triplets } = countsOf(shards);
  const decisions = { reviewed, accepted: triplets.accepted, rejected: triplets.rejected };
  const { encoder, multilingual } = settings.extractors;
  if (kind === "open") return { kind, decisions, multilingual };
  const examples = keptExamples(state).length || undefined;
  return {
    kind,
    decisions,
    examples,
    labelSet: fingerprintOf(settings.schema),
    ...(encoder ? { encoder } : { multilingual }),
  };
}

/** Makes a project's next version of the kind in use, and puts it to use unless it proves worse. One run at a time. */
export async function retrain(
  workspace: Workspace,
  models: ModelProcess,
  how: Pick<ExtractorVersion, "thorough" | "automatic">,
  options: JobOptions,
): Promise<ExtractorVersion> {
  const { folder, state } = workspace.project;
  const { kind, version: rival } = extractorInUse(state.settings);
  const id = `v${state.settings.extractors.made + 1}`;
  const out = extractorPath(folder, { kind, version: id }, state.settings.extractors);
  const material = await workspace.read((snapshot) => materialOf({ folder, snapshot, models }, kind, options));
  // Whatever is there was left by a run that did not finish.
  await saving(out, () => rm(out, { force: true }));
  const run = { out, thorough: how.thorough };
  const report = await material.train(material.decided, run, { ...options, background: true });

  const version = { id, time: new Date().toISOString(), ...how, ...basisOf(state), ...report };
  await workspace.edit((draft) => {
    const { extractors } = draft.state.settings;
    // A version or an encoder that the user chose meanwhile was not the one compared with.
    const isRival =
      versionInUse(extractors, kind) === rival && extractors.multilingual === state.settings.extractors.multilingual;
    const isPromoted = report.outcome !== "worse" && isRival;
    draft.putSettings({ extractors: withVersion(extractors, version, isPromoted) });
  });
  return version;
}
