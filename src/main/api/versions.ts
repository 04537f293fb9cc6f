import { readFile } from "node:fs/promises";
import type { Configuration } from "../../shared/contract/training.ts";
import { TercetError } from "../../shared/error.ts";
import { extractorInUse, type ExtractorName, type ExtractorSettings, kindOf } from "../../shared/extractor-in-use.ts";
import { type ExtractorKind, type Extractors, type ExtractorVersion, STARTER } from "../../shared/extractor-version.ts";
import type { Update } from "../../shared/contract/views.ts";
import { defaultModelsDir } from "../models/download.ts";
import { addEncoder } from "../models/own-encoder.ts";
import type { Draft } from "../project/draft.ts";
import { causeOf } from "../project/system-error.ts";
import { extractorPath, findVersion, labelSetOf } from "./extractor.ts";
import type { Workspace } from "./workspace.ts";

/** How many automatic versions stay, besides those in use. The next checkpoint deletes the others' files. */
const AUTOMATIC_VERSIONS = 5;

function using(extractors: Extractors, { kind, version }: ExtractorName): Extractors {
  return kind === "open" ? { ...extractors, current: version } : { ...extractors, currentLabelled: version };
}

export function withVersion(old: Extractors, version: ExtractorVersion, isPromoted: boolean): Extractors {
  const extractors = isPromoted ? using(old, { kind: kindOf(version), version: version.id }) : old;
  const all = [...old.versions, version];
  const displaced = all.filter(({ automatic }) => automatic).slice(0, -AUTOMATIC_VERSIONS);
  const inUse = [extractors.current, extractors.currentLabelled];
  const versions = all.filter((each) => !displaced.includes(each) || inUse.includes(each.id));
  return { ...extractors, versions, made: old.made + 1 };
}

/** An open version runs on its own encoder, so the latest good one on the new encoder takes over, or else its starter. */
function withMultilingual(extractors: Extractors, multilingual: true | undefined): Extractors {
  if (multilingual === extractors.multilingual) return extractors;
  const latest = extractors.versions.findLast(
    (each) => kindOf(each) === "open" && each.multilingual === multilingual && each.outcome !== "worse",
  );
  return { ...extractors, multilingual, current: latest?.id ?? STARTER };
}

/** Puts a version to use, and so its kind of suggestions and, if it is open, its encoder. An automatic one is kept for good from then on. */
export function restoreVersion(draft: Draft, version: string, kind?: ExtractorKind): void {
  const { settings } = draft.state;
  const name = findVersion(settings, version, kind);
  const versions = settings.extractors.versions.map((v) => (v.id === version ? { ...v, automatic: undefined } : v));
  const { multilingual } = (name.kind === "open" && versions.find(({ id }) => id === version)) || settings.extractors;
  const extractors = using({ ...settings.extractors, versions, multilingual }, name);
  const isSwitch = name.kind !== extractorInUse(settings).kind;
  draft.putSettings({ extractors: isSwitch ? withKind({ ...settings, extractors }, name.kind) : extractors });
}

function withKind(settings: ExtractorSettings, kind: ExtractorKind): Extractors {
  if (kind === "labelled") labelSetOf(settings);
  return { ...settings.extractors, kind };
}

/** Changes the settings that are given. `encoder` is an absolute path. */
export async function configure(workspace: Workspace, configuration: Configuration): Promise<Update> {
  const { kind, automatic, encoder, multilingual } = configuration;
  const name = encoder ? await addEncoder(defaultModelsDir(), encoder) : undefined;
  return workspace.edit((draft) => {
    const { settings } = draft.state;
    const extractors = kind ? withKind(settings, kind) : settings.extractors;
    draft.putSettings({
      extractors: {
        ...(multilingual === undefined ? extractors : withMultilingual(extractors, multilingual || undefined)),
        automatic: automatic ?? extractors.automatic,
        encoder: encoder === undefined ? extractors.encoder : name,
      },
    });
  });
}

/** A version's file, which holds all that `tercet extract --extractor` needs besides the encoder. */
export async function readVersion(
  folder: string,
  settings: ExtractorSettings,
  version: string,
): Promise<Uint8Array<ArrayBuffer>> {
  if (version === STARTER) {
    throw new TercetError("bad-input", "The starter comes with every copy of Tercet. Retrain to make a version first.");
  }
  const path = extractorPath(folder, findVersion(settings, version), settings.extractors);
  return readFile(path).catch((error: unknown) => {
    throw new TercetError("damaged-file", `Cannot read ${path}: ${causeOf(error)}.`);
  });
}
