// A bundle is a plain ZIP archive of models' folders, for a machine that is never online.
import { createReadStream, existsSync } from "node:fs";
import { basename, join } from "node:path";
import { makeZip } from "client-zip";
import type { ModelEntry } from "../../../shared/contract/models.ts";
import { TercetError } from "../../../shared/error.ts";
import type { JobOptions } from "../../../shared/progress.ts";
import { sizeOnDisk } from "../../models/download.ts";
import { MODEL_FILES } from "../../models/own-model.ts";
import { writeDurably } from "../../project/durable-file.ts";
import { saving } from "../../project/system-error.ts";
import { copying } from "./copying.ts";
import { findModel, listModels } from "./inventory.ts";

interface BundleRequest {
  readonly path: string;
  readonly replace?: boolean;
  /** By default, every installed model. */
  readonly names?: readonly string[];
}

async function chosen(modelsDir: string, names: readonly string[]): Promise<ModelEntry[]> {
  const entries =
    names.length > 0
      ? await Array.fromAsync(new Set(names), (name) => findModel(modelsDir, name))
      : (await listModels(modelsDir)).filter(({ state }) => state === "installed");
  const lacking = entries.find(({ state }) => state !== "installed");
  if (entries.length > 0 && !lacking) return entries;
  const cause = lacking ? `${lacking.name} is not installed` : "No model is installed";
  throw new TercetError("not-found", `${cause}, so there is nothing to bundle. Download it first.`);
}

/** Writes the models' published files, and none that are derived from them. Returns the models' names. */
export async function writeBundle(
  modelsDir: string,
  { path, replace, names = [] }: BundleRequest,
  options: JobOptions,
): Promise<string[]> {
  if (!replace && existsSync(path)) throw new TercetError("file-exists", `${path} exists already.`);
  const entries = await chosen(modelsDir, names);
  async function* files(): AsyncGenerator<{ name: string; size: number; input: AsyncIterable<Uint8Array> }> {
    for (const { folder } of entries) {
      for (const name of MODEL_FILES) {
        const size = await sizeOnDisk(join(folder, name));
        if (size > 0) yield { name: `${basename(folder)}/${name}`, size, input: createReadStream(join(folder, name)) };
      }
    }
  }
  const total = entries.reduce((sum, { bytes }) => sum + bytes, 0);
  await saving(path, () => writeDurably(path, copying("Writing the bundle", total, options)(makeZip(files()))));
  return entries.map(({ name }) => name);
}
