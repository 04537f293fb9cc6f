import { readdir, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import type { ModelEntry } from "../../../shared/contract/models.ts";
import { TercetError } from "../../../shared/error.ts";
import type { JobOptions } from "../../../shared/progress.ts";
import {
  type BaseModel,
  DEBERTA,
  ENCODERS,
  LANGUAGE_MODELS,
  MULTILINGUAL,
  WEIGHTS_FILE,
} from "../../models/catalog.ts";
import { modelFolder, type ModelStore, pullModels, sizeOnDisk } from "../../models/download.ts";
import { isLanguageModel, MODEL_FILES, ownChecksumOf } from "../../models/own-model.ts";
import { filesIn } from "../../project/durable-file.ts";
import { saving } from "../../project/system-error.ts";

export const CATALOG: readonly BaseModel[] = [...ENCODERS, ...Object.values(LANGUAGE_MODELS)];

/** As the card of each model in the catalog states it. */
const LICENCE = "Apache 2.0";

/** A user's own model has no name but its checksum. */
export function shortName({ repository, commit, files }: BaseModel): string {
  return files.length > 0 ? basename(repository) : `own-${commit.slice(0, 8)}`;
}

/** The model that is kept in a folder of this name. */
export function modelKeptIn(name: string): BaseModel | undefined {
  const commit = ownChecksumOf(name);
  return commit ? { repository: "own", commit, files: [] } : CATALOG.find((model) => modelFolder("", model) === name);
}

async function purposeOf(model: BaseModel, folder: string): Promise<string> {
  if (model.files.length === 0) return `Your own ${(await isLanguageModel(folder)) ? "language model" : "encoder"}`;
  if (model === DEBERTA) return "Suggestions, retraining and checks";
  if (model === MULTILINGUAL) return "Suggestions in other languages";
  return ENCODERS.includes(model) ? "Tests of the BERT architecture" : "Examples and rules";
}

async function entryOf(modelsDir: string, model: BaseModel): Promise<ModelEntry> {
  const folder = modelFolder(modelsDir, model);
  const names = await filesIn(folder, /./).catch(() => []);
  const sizes = new Map(await Array.fromAsync(names, async (name) => [name, await sizeOnDisk(join(folder, name))]));
  const bytesOnDisk = sizes.values().reduce((sum, size) => sum + size, 0);
  const isOwn = model.files.length === 0;
  const files = isOwn ? MODEL_FILES.map((name) => ({ name, bytes: sizes.get(name) ?? 0 })) : model.files;
  const isWhole = sizes.has(WEIGHTS_FILE) && files.every(({ name, bytes }) => (sizes.get(name) ?? 0) === bytes);
  return {
    name: shortName(model),
    use: await purposeOf(model, folder),
    ...(!isOwn && { repository: model.repository, licence: LICENCE }),
    state: isWhole ? "installed" : bytesOnDisk > 0 ? "partial" : "absent",
    bytes: files.reduce((sum, { bytes }) => sum + bytes, 0),
    bytesOnDisk,
    folder,
  };
}

/** The models that a feature can ask for, and any other that is on this machine. */
export async function listModels(modelsDir: string): Promise<ModelEntry[]> {
  const offered = [DEBERTA, MULTILINGUAL, ...Object.values(LANGUAGE_MODELS)];
  const present = (await readdir(modelsDir).catch((): string[] => []))
    .toSorted()
    .flatMap((name) => modelKeptIn(name) ?? []);
  return Array.fromAsync(new Set([...offered, ...present]), (model) => entryOf(modelsDir, model));
}

function named<Item>(items: readonly Item[], nameOf: (item: Item) => string, name: string, noun: string): Item {
  const item = items.find((each) => nameOf(each).toLowerCase() === name.toLowerCase());
  if (item) return item;
  throw new TercetError("not-found", `There is no ${noun} "${name}". Choose from ${items.map(nameOf).join(", ")}.`);
}

export async function findModel(modelsDir: string, name: string): Promise<ModelEntry> {
  return named(await listModels(modelsDir), (entry) => entry.name, name, "model");
}

export function catalogModel(name: string): BaseModel {
  return named(CATALOG, shortName, name, "model to download called");
}

export async function downloadModel(store: ModelStore, name: string, options: JobOptions): Promise<string[]> {
  const model = catalogModel(name);
  await pullModels(store, options, [model]);
  return [shortName(model)];
}

export function removeModel({ folder }: ModelEntry): Promise<void> {
  // Windows keeps the files of a model process that has been told to end for a moment longer.
  return saving(folder, () => rm(folder, { recursive: true, force: true, maxRetries: 10 }), "Not removed");
}
