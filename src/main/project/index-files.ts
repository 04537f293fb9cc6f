import { readFile, rm, writeFile } from "node:fs/promises";
import { crc32 } from "node:zlib";
import { filesIn } from "./durable-file.ts";
import { pathIn } from "./layout.ts";
import type { FileRef } from "./stored.ts";

// Two files beside each shard file hold what searches need of it. They can be made again from the shard, so they are
// neither flushed nor backed up, and one that fails its checksum counts as missing.

export type IndexKind = "text" | "outline";

const SUFFIX = /\.(text|outline)$/;

/** Raise it when folding or the outline's rows change: every index file then fails its checksum. */
const VERSION = 1;

const PREFIX_BYTES = 9;

function pathOf(folder: string, { name }: FileRef, kind: IndexKind): string {
  return pathIn(folder, "shards", `${name}.${kind}`);
}

function prefixOf({ checksum }: FileRef, content: string | Buffer): string {
  const sum = crc32(content, crc32(`${VERSION} ${checksum}`));
  return `${sum.toString(16).padStart(PREFIX_BYTES - 1, "0")}\n`;
}

export function writeIndex(folder: string, file: FileRef, kind: IndexKind, content: string): Promise<void> {
  return writeFile(pathOf(folder, file, kind), prefixOf(file, content) + content, { flag: "wx" });
}

export async function readIndex(folder: string, file: FileRef, kind: IndexKind): Promise<string | undefined> {
  const bytes = await readFile(pathOf(folder, file, kind)).catch(() => undefined);
  if (!bytes) return undefined;
  const content = bytes.subarray(PREFIX_BYTES);
  return bytes.toString("latin1", 0, PREFIX_BYTES) === prefixOf(file, content) ? content.toString() : undefined;
}

/** Deletes the index files whose shard file is gone. */
export async function sweepIndexes(folder: string): Promise<void> {
  const names = new Set(await filesIn(pathIn(folder, "shards"), /./));
  for (const name of names) {
    if (!names.has(name.replace(SUFFIX, ""))) await rm(pathIn(folder, "shards", name), { force: true });
  }
}
