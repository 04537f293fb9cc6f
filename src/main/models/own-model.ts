// Models that users bring. Each is copied among the models under its checksum, so that a project can name it without
// a path.
import { cp, mkdir, mkdtempDisposable, readFile, rename, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { messageOf, TercetError } from "../../shared/error.ts";
import { type BaseModel, WEIGHTS_FILE } from "./catalog.ts";
import { checksum, modelFolder, sizeOnDisk } from "./download.ts";

const OWN_NAME = /^(?<repository>own\/[\w-]+)@(?<commit>[\da-f]{64})$/;

/** Every file that a model of either kind can have, in the order of an own model's checksum. */
export const MODEL_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", WEIGHTS_FILE];

/** The checksum in the name of the folder that an own model is kept in. */
export function ownChecksumOf(folderName: string): string | undefined {
  return /^own--([\da-f]{64})$/.exec(folderName)?.[1];
}

export async function isLanguageModel(folder: string): Promise<boolean> {
  // Whatever is wrong with the file, the check of an encoder says it.
  return (await readFile(join(folder, "config.json"), "utf8").catch(() => "")).includes("ForCausalLM");
}

export function modelName({ repository, commit }: BaseModel): string {
  return `${repository}@${commit}`;
}

/** A user's own model lists no files, since it cannot be downloaded. */
export function ownModelNamed(name: string): BaseModel | undefined {
  const { repository, commit } = OWN_NAME.exec(name)?.groups ?? {};
  return repository && commit ? { repository, commit, files: [] } : undefined;
}

/** Copies the files once `check` has passed, and returns the model's name. */
export async function addOwnModel(
  modelsDir: string,
  folder: string,
  role: string,
  files: readonly string[],
  check: () => Promise<void>,
): Promise<string> {
  try {
    for (const name of files) {
      if ((await sizeOnDisk(join(folder, name))) === 0)
        throw new Error(`it has no ${name}; it needs ${files.join(", ")}`);
    }
    await check();
  } catch (error) {
    throw new TercetError("bad-input", `Cannot use ${folder} as ${role}: ${messageOf(error)}.`, { cause: error });
  }
  const commit = await checksum(...files.map((name) => join(folder, name)));
  const title = basename(resolve(folder))
    .replaceAll(/[^\w-]+/g, "-")
    .slice(0, 60);
  const model = { repository: `own/${title || "model"}`, commit, files: [] };
  const target = modelFolder(modelsDir, model);
  if (!(await stat(target).catch(() => undefined))) {
    await mkdir(modelsDir, { recursive: true });
    await using staged = await mkdtempDisposable(join(modelsDir, "adding-"));
    for (const name of files) await cp(join(folder, name), join(staged.path, "model", name), { dereference: true });
    await rename(join(staged.path, "model"), target);
  }
  return modelName(model);
}

/** Throws for a user's own model that was added on another machine. */
export async function installedFolder(modelsDir: string, model: BaseModel, role: string): Promise<string> {
  const folder = modelFolder(modelsDir, model);
  if (model.files.length === 0 && (await sizeOnDisk(join(folder, WEIGHTS_FILE))) === 0) {
    const message = `This machine lacks the ${role} "${basename(model.repository)}". Choose its folder again to add it.`;
    throw new TercetError("not-found", message);
  }
  return folder;
}
