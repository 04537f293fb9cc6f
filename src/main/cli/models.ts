import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { LANGUAGE_MODEL_SIZES } from "../../shared/language-model.ts";
import { ModelProcess } from "../model-process/client.ts";
import { forkModelProcess } from "../model-process/fork.ts";
import { DEBERTA } from "../models/catalog.ts";
import { defaultModelsDir, pullModels } from "../models/download.ts";
import { addEncoder } from "../models/own-encoder.ts";
import { addLanguageModel } from "../models/own-language-model.ts";
import { paths } from "../paths.ts";
import { print, runCancellably } from "./terminal.ts";

export function startModels(threads?: number): ModelProcess & Disposable {
  const start = forkModelProcess(paths.modelProcess);
  const models = new ModelProcess({ start, modelsDir: defaultModelsDir(), fetch, threads });
  return Object.assign(models, { [Symbol.dispose]: () => models.close() });
}

export async function pull({ encoderOnly }: { encoderOnly?: boolean }): Promise<void> {
  const store = { modelsDir: defaultModelsDir(), fetch };
  const folders = await runCancellably(async (options) => {
    if (encoderOnly) return pullModels(store, options, [DEBERTA]);
    const pulled = await pullModels(store, options);
    using models = startModels();
    await models.run("prepareLanguageModels", {}, options);
    return pulled;
  });
  await print(folders.map((folder) => `${folder}\n`).join(""));
}

/** What `--model` gives: a size, a folder, or the name that adding a folder printed. */
export async function languageModelNamed(given: string | undefined): Promise<string | undefined> {
  const size = LANGUAGE_MODEL_SIZES.find((each) => each === given?.toUpperCase());
  return size ?? (given && existsSync(given) ? addLanguageModel(defaultModelsDir(), given) : given);
}

export async function add(folder: string): Promise<void> {
  // Whatever is wrong with the file, the check of an encoder says it.
  const config = await readFile(join(folder, "config.json"), "utf8").catch(() => "");
  const addModel = config.includes("ForCausalLM") ? addLanguageModel : addEncoder;
  await print(`${await addModel(defaultModelsDir(), folder)}\n`);
}
