import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { type FileHandle, mkdir, open, rename, rm, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import envPaths from "env-paths";
import { tryLock } from "fs-native-extensions";
import { messageOf, TercetError } from "../../shared/error.ts";
import type { JobOptions } from "../../shared/progress.ts";
import { type BaseModel, DEFAULT_MODELS, type ModelFile } from "./catalog.ts";

const HUB = "https://huggingface.co";
const LOCK_POLL_MS = 200;

export interface ModelStore {
  readonly modelsDir: string;
  readonly fetch: typeof fetch;
}

export function defaultModelsDir(): string {
  return resolve(process.env["TERCET_MODELS"] || join(envPaths("tercet", { suffix: "" }).cache, "models"));
}

export function modelFolder(modelsDir: string, model: BaseModel): string {
  // A user's own encoder is known by its checksum alone, whatever its folder was called.
  return join(modelsDir, model.files.length === 0 ? `own--${model.commit}` : model.repository.replace("/", "--"));
}

export async function sizeOnDisk(path: string): Promise<number> {
  return (await stat(path).catch(() => undefined))?.size ?? 0;
}

export async function checksum(...paths: string[]): Promise<string> {
  const hash = createHash("sha256");
  for (const path of paths) for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest("hex");
}

/** Appends what `part` lacks of the file, and reports its size as it grows. */
async function resume(
  part: FileHandle,
  file: ModelFile,
  request: (headers: Record<string, string>) => Promise<Response>,
  onBytes: (bytes: number) => void,
): Promise<void> {
  let { size } = await part.stat();
  if (size >= file.bytes) return;
  const response = await request(size > 0 ? { range: `bytes=${size}-` } : {});
  if (!response.ok || !response.body) throw new Error(`the server answered with status ${response.status}`);
  // A server that ignores the range sends the file from its start.
  let skip = response.status === 206 ? 0 : size;
  for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
    const fresh = chunk.subarray(skip);
    skip -= chunk.length - fresh.length;
    await part.appendFile(fresh);
    onBytes((size += fresh.length));
    if (size > file.bytes) break;
  }
  await part.sync();
}

/** Holds the folder's lock, so that two processes never append to one file. */
async function lockFolder(folder: string, signal?: AbortSignal): Promise<FileHandle> {
  await mkdir(folder, { recursive: true });
  const lock = await open(join(folder, "download.lock"), "a+");
  while (!signal?.aborted && !tryLock(lock.fd)) await sleep(LOCK_POLL_MS);
  return lock;
}

/** The model's folder, after downloading whatever it lacks. A file gets its name only once its checksum is right. */
export async function ensureModel(model: BaseModel, store: ModelStore, options: JobOptions = {}): Promise<string> {
  const { signal, onProgress } = options;
  const folder = modelFolder(store.modelsDir, model);
  const total = model.files.reduce((bytes, file) => bytes + file.bytes, 0);
  const stage = `Downloading ${model.repository} (${Math.round(total / 1e6)} MB, once)`;
  let done = 0;

  const download = async (file: ModelFile, path: string): Promise<void> => {
    await using _lock = await lockFolder(folder, signal);
    signal?.throwIfAborted();
    if ((await sizeOnDisk(path)) === file.bytes) return;
    const url = `${HUB}/${model.repository}/resolve/${model.commit}/${file.name}`;
    const partPath = `${path}.part`;
    {
      await using part = await open(partPath, "a");
      const request = (headers: Record<string, string>): Promise<Response> => store.fetch(url, { headers, signal });
      await resume(part, file, request, (bytes) => onProgress?.({ stage, fraction: (done + bytes) / total }));
    }
    if ((await checksum(partPath)) !== file.sha256) {
      await rm(partPath);
      throw new Error("what arrived does not have the expected checksum");
    }
    await rename(partPath, path);
  };

  for (const file of model.files) {
    const path = join(folder, file.name);
    try {
      if ((await sizeOnDisk(path)) !== file.bytes) await download(file, path);
    } catch (error) {
      if (signal?.aborted) throw new TercetError("cancelled", "The download was cancelled.");
      const detail = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : "";
      const message =
        `Could not download ${file.name} of ${model.repository} from ${HUB}: ${messageOf(error)}${detail}. ` +
        `Try again to resume, or load the model from a folder or a bundle.`;
      throw new TercetError("download-failed", message, { cause: error });
    }
    done += file.bytes;
  }
  return folder;
}

/** Downloads every model that the defaults use, replaces damaged files, and returns the models' folders. */
export async function pullModels(store: ModelStore, options?: JobOptions, models = DEFAULT_MODELS): Promise<string[]> {
  const folders: string[] = [];
  for (const model of models) {
    for (const file of model.files) {
      const path = join(modelFolder(store.modelsDir, model), file.name);
      if ((await sizeOnDisk(path)) > 0 && (await checksum(path)) !== file.sha256) await rm(path);
    }
    folders.push(await ensureModel(model, store, options));
  }
  return folders;
}
