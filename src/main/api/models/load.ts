import { createReadStream, existsSync } from "node:fs";
import { mkdir, mkdtempDisposable, readdir, rename, stat, writeFile } from "node:fs/promises";
import { basename, join, posix } from "node:path";
import { openPromise } from "yauzl";
import { messageOf, TercetError } from "../../../shared/error.ts";
import type { JobOptions } from "../../../shared/progress.ts";
import { unreadable } from "../../formats/input.ts";
import { type BaseModel, WEIGHTS_FILE } from "../../models/catalog.ts";
import { checksum, modelFolder, sizeOnDisk } from "../../models/download.ts";
import { addEncoder } from "../../models/own-encoder.ts";
import { addLanguageModel } from "../../models/own-language-model.ts";
import { isLanguageModel, MODEL_FILES, ownModelNamed } from "../../models/own-model.ts";
import { saving } from "../../project/system-error.ts";
import { type Chunks, copying } from "./copying.ts";
import { CATALOG, modelKeptIn, shortName } from "./inventory.ts";

/** What a bundle's files may add up to. */
const MAX_BUNDLE_BYTES = 20_000_000_000;

/** One file of a model, in a folder or a bundle. */
interface Source {
  readonly model: BaseModel;
  readonly name: string;
  readonly size: number;
  readonly open: () => Chunks | Promise<Chunks>;
}

/** Checks a user's own encoder or language model, copies it among the models, and returns its full name. */
export async function addModel(modelsDir: string, folder: string): Promise<string> {
  return ((await isLanguageModel(folder)) ? addLanguageModel : addEncoder)(modelsDir, folder);
}

/** Installs the models in a bundle or a folder, each whole or not at all, and returns their names. */
export async function loadModels(modelsDir: string, path: string, options: JobOptions): Promise<string[]> {
  const stats = await stat(path).catch((error: unknown) => {
    throw unreadable(path, error);
  });
  using cleanup = new DisposableStack();
  const sources = await (stats.isDirectory() ? sourcesInFolder(path) : sourcesInBundle(path, cleanup));
  if (sources.length === 0) {
    if (existsSync(join(path, WEIGHTS_FILE))) return [shortName(ownModelNamed(await addModel(modelsDir, path))!)];
    throw refusal(path, `it holds no model. Choose a bundle, or a folder that has a ${WEIGHTS_FILE}`);
  }
  const total = sources.reduce((sum, { size }) => sum + size, 0);
  if (total > MAX_BUNDLE_BYTES) throw refusal(path, `its models come to more than ${MAX_BUNDLE_BYTES / 1e9} GB`);
  const counting = copying("Copying and checking", total, options);
  return await Array.fromAsync(
    Map.groupBy(sources, ({ model }) => modelFolder(modelsDir, model)),
    async ([target, files]) => {
      const { model } = files[0]!;
      const install = async (): Promise<void> => {
        await mkdir(modelsDir, { recursive: true });
        await using staged = await mkdtempDisposable(join(modelsDir, "adding-"));
        for (const { name, open } of files) {
          await writeFile(join(staged.path, name), counting(await open()), { flush: true });
        }
        const fault = await faultIn(staged.path, model);
        if (fault) throw refusal(path, `${fault} of ${shortName(model)} is missing or damaged. Copy it again`);
        await mkdir(target, { recursive: true });
        for (const name of await readdir(staged.path)) await rename(join(staged.path, name), join(target, name));
      };
      await saving(modelsDir, install, "Not loaded").catch((error: unknown) => {
        throw error instanceof TercetError ? error : refusal(path, messageOf(error));
      });
      return shortName(model);
    },
  );
}

function refusal(path: string, cause: string): TercetError {
  return new TercetError("bad-input", `Cannot load ${path}: ${cause}.`);
}

/** Names the first file that is not as the model's checksums say. */
async function faultIn(folder: string, { files, commit }: BaseModel): Promise<string | undefined> {
  if (files.length === 0) {
    const present = MODEL_FILES.map((name) => join(folder, name)).filter((file) => existsSync(file));
    return (await checksum(...present)) === commit ? undefined : "a file";
  }
  for (const { name, sha256 } of files) {
    if ((await checksum(join(folder, name)).catch(() => "")) !== sha256) return name;
  }
  return undefined;
}

function fileNamesOf({ files }: BaseModel): readonly string[] {
  return files.length > 0 ? files.map(({ name }) => name) : MODEL_FILES;
}

/** A download from the hub can have any name, so it is known by its weights. */
async function modelWithWeights(path: string): Promise<BaseModel | undefined> {
  const size = await sizeOnDisk(path);
  const alike = CATALOG.filter(({ files }) => files.some(({ bytes }) => bytes === size));
  const sum = alike.length > 0 && (await checksum(path));
  return alike.find(({ files }) => files.some(({ sha256 }) => sha256 === sum));
}

async function sourcesInFolder(parent: string): Promise<Source[]> {
  const sources: Source[] = [];
  for (const folder of [parent, ...(await readdir(parent)).map((name) => join(parent, name))]) {
    const weights = join(folder, WEIGHTS_FILE);
    const model = existsSync(weights) && (modelKeptIn(basename(folder)) ?? (await modelWithWeights(weights)));
    if (!model) continue;
    for (const name of fileNamesOf(model)) {
      const size = await sizeOnDisk(join(folder, name));
      if (size > 0) sources.push({ model, name, size, open: () => createReadStream(join(folder, name)) });
    }
  }
  return sources;
}

/** Only the names that Tercet knows are taken, so no entry decides where a file goes. */
async function sourcesInBundle(path: string, cleanup: DisposableStack): Promise<Source[]> {
  try {
    const zip = await openPromise(path, { autoClose: false });
    cleanup.defer(() => zip.close());
    return (await Array.fromAsync(zip.eachEntry())).flatMap((entry) => {
      const { dir, base: name } = posix.parse(entry.fileName);
      const model = modelKeptIn(posix.basename(dir));
      if (!model || !fileNamesOf(model).includes(name)) return [];
      return { model, name, size: entry.uncompressedSize, open: () => zip.openReadStreamPromise(entry) };
    });
  } catch (error) {
    throw refusal(path, `it is no bundle, or is damaged (${messageOf(error)})`);
  }
}
