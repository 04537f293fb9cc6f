import { type Dirent, existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join, relative } from "node:path";
import { z } from "zod";
import { TercetError } from "../../shared/error.ts";
import { BACKUP_FILE, readBackups } from "./backups.ts";
import { filesIn, TEMPORARY_FILE } from "./durable-file.ts";
import { readJson } from "./json-file.ts";
import { NAMES, pathIn } from "./layout.ts";
import { isDamage, readEitherCopy, skipDamage } from "./recovery.ts";
import { EMPTY_CATALOG, type State, stateAt } from "./state.ts";
import { Catalog, FORMAT, Manifest } from "./stored.ts";
import { causeOf, hasCode } from "./system-error.ts";

/** What file managers leave in a folder that its owner would call empty. */
const LITTER = new Set([".DS_Store", "Thumbs.db", "desktop.ini", NAMES.writerLock]);

export async function isProject(folder: string): Promise<boolean> {
  if (existsSync(pathIn(folder, "manifest"))) return true;
  return existsSync(pathIn(folder, "backups")) && (await filesIn(pathIn(folder, "backups"), BACKUP_FILE)).length > 0;
}

/** Whether a new project can be made here. */
export async function isVacant(folder: string): Promise<boolean> {
  try {
    return (await readdir(folder)).every((name) => LITTER.has(name) || TEMPORARY_FILE.test(name));
  } catch (error) {
    if (hasCode(error, "ENOENT")) return true;
    throw new TercetError("bad-input", `Cannot make a project in ${folder}: ${causeOf(error)}.`);
  }
}

/** Through a link, someone else's project could have Tercet read or export another file. A pipe would never end. */
async function checkSelfContained(folder: string): Promise<void> {
  const list = (path: string): Promise<Dirent[]> => readdir(path, { withFileTypes: true });
  const parts = (await list(folder)).filter(({ name }) => Object.values<string>(NAMES).includes(name));
  const inner = await Array.fromAsync(parts, (part) => (part.isDirectory() ? list(join(folder, part.name)) : []));
  const odd = [...parts, ...inner.flat()].find((entry) => !entry.isFile() && !entry.isDirectory());
  if (!odd) return;
  const name = relative(folder, join(odd.parentPath, odd.name));
  const kind = odd.isSymbolicLink() ? "a link to elsewhere" : "no plain file";
  throw new TercetError("bad-input", `${folder} cannot be opened: its "${name}" is ${kind}.`);
}

/** Throws, without touching anything, unless this release can safely open the folder. */
export async function checkOpenable(folder: string): Promise<void> {
  if (!(await isProject(folder))) {
    const cause = existsSync(folder) ? `it has no ${NAMES.manifest}` : "there is no such folder";
    throw new TercetError("no-project", `${folder} is not a Tercet project: ${cause}.`);
  }
  await checkSelfContained(folder);

  const stamp = await readJson(pathIn(folder, "manifest"), z.object({ format: z.number() })).catch(skipDamage);
  if (stamp && stamp.format > FORMAT) {
    const versions = `its format is ${stamp.format}, and this release reads up to ${FORMAT}`;
    throw new TercetError("newer-format", `${folder} was saved by a newer Tercet (${versions}). Update Tercet.`);
  }
}

/** A manifest that is on disk, and the state that it describes. */
export interface Checkpoint {
  readonly manifest: Manifest;
  readonly state: State;
}

/** The latest checkpoint or, if its manifest or catalog is damaged, the latest backup. The journal leads on from both. */
export async function loadCheckpoint(folder: string): Promise<Checkpoint & { readonly damage?: string }> {
  try {
    const manifest = await readJson(pathIn(folder, "manifest"), Manifest);
    const file = manifest.catalog;
    const catalog = file ? await readJson(pathIn(folder, "shards", file.name), Catalog, file.checksum) : EMPTY_CATALOG;
    return { manifest, state: stateAt(manifest, catalog) };
  } catch (error) {
    if (!isDamage(error)) throw error;
    for (const backup of await readBackups(folder)) {
      const catalog = backup.catalog ? await readEitherCopy(folder, backup.catalog, Catalog) : EMPTY_CATALOG;
      if (!catalog) continue;
      const damage = `${error.message} The project was recovered from a backup and the journal.`;
      return { manifest: backup, state: stateAt(backup, catalog), damage };
    }
    throw new TercetError("damaged-file", `${error.message} No backup can stand in: restore the file from a copy.`);
  }
}
