import { filesIn, writeDurably } from "./durable-file.ts";
import { readJson, readVerified, writeJson } from "./json-file.ts";
import { padded, pathIn } from "./layout.ts";
import { DATA_FILE, type FileRef, Manifest } from "./stored.ts";

// A backup is a copy of a manifest, beside copies of the files that it names. Backups share the files that they can.

export const BACKUP_FILE = /^manifest-\d{12}\.json$/;

const KEPT = 5;
const INTERVAL_MS = 10 * 60_000;

export function backupName({ seq }: Manifest): string {
  return `manifest-${padded(seq)}.json`;
}

export function filesOf({ shards, catalog }: Manifest): FileRef[] {
  return [...shards.map(({ file }) => file), ...(catalog ? [catalog] : [])];
}

/** The backups that can be read and are worth keeping, the newest first. */
export async function readBackups(folder: string): Promise<Manifest[]> {
  const names = await filesIn(pathIn(folder, "backups"), BACKUP_FILE);
  const results = await Promise.allSettled(names.map((name) => readJson(pathIn(folder, "backups", name), Manifest)));
  const backups = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : [])).reverse();
  return backups.filter(({ purged }) => purged === backups[0]!.purged).slice(0, KEPT);
}

/** Due after some time, and at once after an import or a bulk edit, whose content the journal does not hold. */
export function isBackupDue(manifest: Manifest, latest: Manifest | undefined): boolean {
  if (latest?.purged !== manifest.purged) return true;
  if (manifest.seq === latest.seq) return false;
  const backedUp = new Set(latest.shards.map(({ id }) => id));
  return (
    manifest.time - latest.time >= INTERVAL_MS ||
    manifest.shards.some(({ id }) => !backedUp.has(id)) ||
    manifest.undo.some(({ seq, files }) => files && seq > latest.seq)
  );
}

/** Files are verified as they are copied, so that a damaged one never becomes its own backup. */
export async function writeBackup(folder: string, manifest: Manifest): Promise<void> {
  const present = new Set(await filesIn(pathIn(folder, "backups"), DATA_FILE));
  for (const { name, checksum } of filesOf(manifest).filter((file) => !present.has(file.name))) {
    await writeDurably(pathIn(folder, "backups", name), await readVerified(pathIn(folder, "shards", name), checksum));
  }
  await writeJson(pathIn(folder, "backups", backupName(manifest)), Manifest, manifest);
}
