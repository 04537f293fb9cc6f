import { rm } from "node:fs/promises";
import { join } from "node:path";
import { BACKUP_FILE, backupName, filesOf } from "./backups.ts";
import { filesIn, TEMPORARY_FILE } from "./durable-file.ts";
import { SEGMENT_FILE } from "./journal.ts";
import { EXTRACTOR_FILE, extractorName, NAMES, pathIn } from "./layout.ts";
import type { State } from "./state.ts";
import { DATA_FILE, type Manifest } from "./stored.ts";

async function removeAll(folder: string, patterns: RegExp[], isNeeded: (name: string) => boolean): Promise<void> {
  for (const name of await filesIn(folder, /./)) {
    if (patterns.some((pattern) => pattern.test(name)) && !isNeeded(name))
      await rm(join(folder, name), { force: true });
  }
}

/** Deletes Tercet's own files that neither the project, nor its undo history, nor a backup needs. */
export async function sweep(
  folder: string,
  manifest: Manifest,
  state: State,
  backups: readonly Manifest[],
): Promise<void> {
  const steps = [...manifest.undo, ...manifest.redo, ...state.undo, ...state.redo];
  const files = new Set([
    ...[...filesOf(manifest), ...state.shards.map(({ file }) => file)].map(({ name }) => name),
    ...steps.flatMap((step) => step.files ?? []),
  ]);
  await removeAll(pathIn(folder, "shards"), [DATA_FILE, TEMPORARY_FILE], (name) => files.has(name));

  const copies = new Set(backups.flatMap((backup) => [backupName(backup), ...filesOf(backup).map(({ name }) => name)]));
  await removeAll(pathIn(folder, "backups"), [BACKUP_FILE, DATA_FILE, TEMPORARY_FILE], (name) => copies.has(name));

  const oldestEntry = Math.min(...[manifest, ...backups].map(({ seq }) => seq + 1), ...steps.map(({ seq }) => seq));
  const segments = await filesIn(pathIn(folder, "journal"), SEGMENT_FILE);
  // A segment ends before the next one begins, and at the latest with the checkpoint.
  const isSpent = (name: string, index: number): boolean =>
    parseInt(name) <= manifest.seq && parseInt(segments[index + 1] ?? `${manifest.seq + 1}`) <= oldestEntry;
  const spent = new Set(segments.filter(isSpent));
  await removeAll(pathIn(folder, "journal"), [SEGMENT_FILE], (name) => !spent.has(name));

  // A file that is not yet listed is still being trained.
  const { versions, made } = state.settings.extractors;
  const displaced = (name: string): boolean =>
    Number(/^v(\d+)\./.exec(name)?.[1]) <= made && !versions.some(({ id }) => name === extractorName(id));
  await removeAll(pathIn(folder, "extractors"), [EXTRACTOR_FILE], (name) => !displaced(name));

  await removeAll(folder, [TEMPORARY_FILE], (name) => !name.startsWith(NAMES.manifest));
}

/** Deletes what else may hold a purged document's text. */
export async function sweepDerived(folder: string): Promise<void> {
  await removeAll(pathIn(folder, "extractors"), [EXTRACTOR_FILE], () => false);
  await rm(pathIn(folder, "damaged"), { recursive: true, force: true });
}
