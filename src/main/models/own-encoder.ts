// The encoders that an extractor can name: those of the catalog, and those that users bring.
import { type BaseModel, ENCODERS } from "./catalog.ts";
import { type Encoder, loadEncoder, openEncoder } from "./encoder.ts";
import { addOwnModel, installedFolder, MODEL_FILES, modelName, ownModelNamed } from "./own-model.ts";

/** A piece of a sentence can take this many tokens. */
const WINDOW = 512;

export function encoderNamed(name: string): BaseModel | undefined {
  return ownModelNamed(name) ?? ENCODERS.find((model) => modelName(model) === name);
}

/** Checks the encoder in a folder, copies it among the models, and returns its name. */
export async function addEncoder(modelsDir: string, folder: string): Promise<string> {
  return addOwnModel(modelsDir, folder, "an encoder", MODEL_FILES, async () => {
    const encoder = await openEncoder(folder);
    const window = encoder.checkpoint.config.max_position_embeddings;
    if (window < WINDOW) throw new Error(`it reads ${window} tokens at a time, and Tercet needs ${WINDOW}`);
    // Building the graph looks up every weight.
    encoder.states();
  });
}

export async function loadEncoderOf(modelsDir: string, model: BaseModel): Promise<Encoder> {
  return loadEncoder(await installedFolder(modelsDir, model, "encoder"));
}
