import { existsSync } from "node:fs";
import { writeBundle } from "../api/models/bundle.ts";
import { catalogModel, findModel, listModels, removeModel } from "../api/models/inventory.ts";
import { addModel, loadModels } from "../api/models/load.ts";
import { ModelProcess } from "../model-process/client.ts";
import { forkModelProcess } from "../model-process/fork.ts";
import { DEBERTA } from "../models/catalog.ts";
import { defaultModelsDir, pullModels } from "../models/download.ts";
import { addLanguageModel, sizeNamed } from "../models/own-language-model.ts";
import { runtimeProblem } from "../models/runtime-support.ts";
import { paths } from "../paths.ts";
import { print, printJson, runCancellably } from "./terminal.ts";

export function startModels(threads?: number, singlePass?: boolean): ModelProcess & Disposable {
  const start = forkModelProcess(paths.modelProcess);
  const models = new ModelProcess({ start, modelsDir: defaultModelsDir(), fetch, threads, singlePass });
  return Object.assign(models, { [Symbol.dispose]: () => models.close() });
}

export async function pull(names: string[], { encoderOnly }: { encoderOnly?: boolean }): Promise<void> {
  const store = { modelsDir: defaultModelsDir(), fetch };
  const folders = await runCancellably(async (options) => {
    if (names.length > 0) return pullModels(store, options, names.map(catalogModel));
    if (encoderOnly) return pullModels(store, options, [DEBERTA]);
    const pulled = await pullModels(store, options);
    // A machine that cannot run models can still fetch them for another.
    if (runtimeProblem()) return pulled;
    using models = startModels();
    await models.run("prepareModels", {}, options);
    return pulled;
  });
  await printLines(folders);
}

/** What `--model` gives: a size, a folder, or the name that adding a folder printed. */
export async function languageModelNamed(given: string | undefined): Promise<string | undefined> {
  if (given === undefined) return undefined;
  return sizeNamed(given) ?? (existsSync(given) ? addLanguageModel(defaultModelsDir(), given) : given);
}

export async function add(folder: string): Promise<void> {
  await printLines([await addModel(defaultModelsDir(), folder)]);
}

export async function list(): Promise<void> {
  for (const entry of await listModels(defaultModelsDir())) await printJson(entry);
}

export async function remove(name: string): Promise<void> {
  await removeModel(await findModel(defaultModelsDir(), name));
}

export async function bundle(names: string[], { out, replace }: { out: string; replace?: boolean }): Promise<void> {
  await printLines(await runCancellably((job) => writeBundle(defaultModelsDir(), { path: out, replace, names }, job)));
}

export async function load(path: string): Promise<void> {
  await printLines(await runCancellably((job) => loadModels(defaultModelsDir(), path, job)));
}

function printLines(lines: readonly string[]): Promise<void> {
  return print(lines.map((line) => `${line}\n`).join(""));
}
