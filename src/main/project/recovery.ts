import type { z } from "zod";
import { TercetError } from "../../shared/error.ts";
import { readBackups } from "./backups.ts";
import { readJournal } from "./journal.ts";
import { readJson } from "./json-file.ts";
import { pathIn } from "./layout.ts";
import { withOverlay } from "./shard.ts";
import { applyEntry, EMPTY_CATALOG, stateAt } from "./state.ts";
import { type FileRef, Shard, type ShardRef } from "./stored.ts";

export function isDamage(error: unknown): error is TercetError {
  return error instanceof TercetError && error.code === "damaged-file";
}

/** Turns damage into nothing, for a caller that has something else to try. */
export function skipDamage(error: unknown): undefined {
  if (isDamage(error)) return undefined;
  throw error;
}

/** Reads a file's backup copy or, if it has none, the file itself. */
export async function readEitherCopy<Data>(
  folder: string,
  { name, checksum }: FileRef,
  schema: z.ZodType<Data>,
): Promise<Data | undefined> {
  return (
    (await readJson(pathIn(folder, "backups", name), schema, checksum).catch(skipDamage)) ??
    (await readJson(pathIn(folder, "shards", name), schema, checksum).catch(skipDamage))
  );
}

/** The exact content of a damaged shard file: from its copy, or from an older backup and the journal since then. */
export async function rebuildShard(folder: string, { id, file }: ShardRef): Promise<Shard | undefined> {
  const copy = await readEitherCopy(folder, file, Shard);
  if (copy) return copy;
  for (const backup of await readBackups(folder)) {
    const entries = (await readJournal(folder, backup.seq)).entries.filter(({ seq }) => seq <= file.seq);
    const state = entries.reduce(applyEntry, stateAt(backup, EMPTY_CATALOG));
    const older = state.seq === file.seq ? state.shards.find((shard) => shard.id === id) : undefined;
    const content = older && (await readEitherCopy(folder, older.file, Shard));
    if (content) return withOverlay(content, older.overlay);
  }
  return undefined;
}
