import { ModelProcess } from "../model-process/client.ts";
import { forkModelProcess } from "../model-process/fork.ts";
import { defaultModelsDir, pullModels } from "../models/download.ts";
import { addEncoder } from "../models/own-encoder.ts";
import { paths } from "../paths.ts";
import { print, runCancellably } from "./terminal.ts";

export function startModels(threads?: number): ModelProcess & Disposable {
  const start = forkModelProcess(paths.modelProcess);
  const models = new ModelProcess({ start, modelsDir: defaultModelsDir(), fetch, threads });
  return Object.assign(models, { [Symbol.dispose]: () => models.close() });
}

export async function pull(): Promise<void> {
  const folders = await runCancellably((options) => pullModels({ modelsDir: defaultModelsDir(), fetch }, options));
  await print(folders.map((folder) => `${folder}\n`).join(""));
}

export async function add(folder: string): Promise<void> {
  await print(`${await addEncoder(defaultModelsDir(), folder)}\n`);
}
