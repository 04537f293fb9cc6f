// The language models that a setting can name: those of the catalog, and those that users bring.
import { TercetError } from "../../shared/error.ts";
import { DEFAULT_LANGUAGE_MODEL, LANGUAGE_MODEL_SIZES, type LanguageModelSize } from "../../shared/language-model.ts";
import { type BaseModel, LANGUAGE_MODELS, WEIGHTS_FILE } from "./catalog.ts";
import { causalGraph, openLlama } from "./llama.ts";
import { addOwnModel, ownModelNamed } from "./own-model.ts";

const FILES = ["config.json", "tokenizer.json", WEIGHTS_FILE];

export function sizeNamed(name: string): LanguageModelSize | undefined {
  return LANGUAGE_MODEL_SIZES.find((size) => size === name.toUpperCase());
}

export function languageModelNamed(name: string = DEFAULT_LANGUAGE_MODEL): BaseModel {
  const size = sizeNamed(name);
  const model = size ? LANGUAGE_MODELS[size] : ownModelNamed(name);
  if (model) return model;
  const choices = `${LANGUAGE_MODEL_SIZES.join(", ")} or a name that "tercet models add" gave`;
  throw new TercetError("not-found", `There is no language model "${name}". Choose ${choices}.`);
}

/** Checks the language model in a folder, copies it among the models, and returns its name. */
export async function addLanguageModel(modelsDir: string, folder: string): Promise<string> {
  // Building the graph looks up every weight.
  return addOwnModel(
    modelsDir,
    folder,
    "a language model",
    FILES,
    async () => void causalGraph(await openLlama(folder)),
  );
}
