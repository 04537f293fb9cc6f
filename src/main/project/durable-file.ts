import { open, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { newId } from "../text/ids.ts";
import { hasCode } from "./system-error.ts";

export const TEMPORARY_FILE = /\.[\w-]{12}\.tmp$/;

/**
 * Writes a whole file and flushes it to disk. A reader, even after a power cut, finds the old content or the new.
 * `beforeRename` can still call it off.
 */
export async function writeDurably(
  path: string,
  content: string | Uint8Array | AsyncIterable<string | Uint8Array>,
  beforeRename?: () => void,
): Promise<void> {
  const temporary = `${path}.${newId()}.tmp`;
  try {
    {
      const replaced = await stat(path).catch(() => undefined);
      // A file that only its owner could read stays that way.
      await using file = await open(temporary, "wx", replaced?.mode);
      await writeFile(file, content);
      await file.sync();
    }
    beforeRename?.();
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
  await syncFolder(dirname(path));
}

/** Makes a file's creation or renaming durable. Windows cannot flush a folder, nor can some network file systems. */
export async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  await using handle = await open(folder, "r");
  await handle.sync().catch((error: unknown) => {
    if (!hasCode(error, "EINVAL", "ENOTSUP")) throw error;
  });
}

/** The names of a folder's plain files that match, sorted. A missing folder has none. */
export async function filesIn(folder: string, pattern: RegExp): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    if (hasCode(error, "ENOENT")) return [];
    throw error;
  });
  return entries
    .filter((entry) => entry.isFile() && pattern.test(entry.name))
    .map((entry) => entry.name)
    .sort();
}
