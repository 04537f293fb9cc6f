// Encoders that users bring. Each is copied among the models under its checksum, so that an extractor can name it
// without a path.
import { cp, mkdir, mkdtempDisposable, rename, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { messageOf, TercetError } from "../../shared/error.ts";
import { type BaseModel, ENCODERS, WEIGHTS_FILE } from "./catalog.ts";
import { checksum, modelFolder, sizeOnDisk } from "./download.ts";
import { type Encoder, loadEncoder, openEncoder } from "./encoder.ts";

const FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", WEIGHTS_FILE];
const OWN_NAME = /^(?<repository>own\/[\w-]+)@(?<commit>[\da-f]{64})$/;
/** A piece of a sentence can take this many tokens. */
const WINDOW = 512;

export function encoderName({ repository, commit }: BaseModel): string {
  return `${repository}@${commit}`;
}

/** A user's own encoder lists no files, since it cannot be downloaded. */
export function encoderNamed(name: string): BaseModel | undefined {
  const { repository, commit } = OWN_NAME.exec(name)?.groups ?? {};
  if (repository && commit) return { repository, commit, files: [] };
  return ENCODERS.find((model) => encoderName(model) === name);
}

async function check(folder: string): Promise<void> {
  for (const name of FILES) {
    if ((await sizeOnDisk(join(folder, name))) === 0)
      throw new Error(`it has no ${name}; it needs ${FILES.join(", ")}`);
  }
  const encoder = await openEncoder(folder);
  const window = encoder.checkpoint.config.max_position_embeddings;
  if (window < WINDOW) throw new Error(`it reads ${window} tokens at a time, and Tercet needs ${WINDOW}`);
  // Building the graph looks up every weight.
  encoder.states();
}

/** Checks the encoder in a folder, copies it among the models, and returns its name. */
export async function addEncoder(modelsDir: string, folder: string): Promise<string> {
  await check(folder).catch((error: unknown) => {
    throw new TercetError("bad-input", `Cannot use ${folder} as an encoder: ${messageOf(error)}.`, { cause: error });
  });
  const commit = await checksum(...FILES.map((name) => join(folder, name)));
  const title = basename(resolve(folder))
    .replaceAll(/[^\w-]+/g, "-")
    .slice(0, 60);
  const model = { repository: `own/${title || "encoder"}`, commit, files: [] };
  const target = modelFolder(modelsDir, model);
  if (!(await stat(target).catch(() => undefined))) {
    await mkdir(modelsDir, { recursive: true });
    await using staged = await mkdtempDisposable(join(modelsDir, "adding-"));
    for (const name of FILES) await cp(join(folder, name), join(staged.path, "model", name), { dereference: true });
    await rename(join(staged.path, "model"), target);
  }
  return encoderName(model);
}

export async function loadEncoderOf(modelsDir: string, model: BaseModel): Promise<Encoder> {
  const folder = modelFolder(modelsDir, model);
  if (model.files.length === 0 && (await sizeOnDisk(join(folder, WEIGHTS_FILE))) === 0) {
    const message = `This machine lacks the encoder "${basename(model.repository)}". Choose its folder again to add it.`;
    throw new TercetError("not-found", message);
  }
  return loadEncoder(folder);
}
