import { join } from "node:path";

/** Everything that Tercet keeps directly in a project's folder. */
export const NAMES = {
  manifest: "tercet.json",
  writerLock: "writer.lock",
  readerLock: "reader.lock",
  shards: "shards",
  journal: "journal",
  backups: "backups",
  extractors: "extractors",
  damaged: "damaged",
} as const;

export function pathIn(folder: string, part: keyof typeof NAMES, name = ""): string {
  return join(folder, NAMES[part], name);
}

/** A number in a file's name, padded so that names sort as numbers do. */
export function padded(seq: number): string {
  return String(seq).padStart(12, "0");
}

/** Names the extractor that is trained only to be scored, and is no version. */
export const TRIAL = "trial";

export const EXTRACTOR_FILE = new RegExp(String.raw`^(v\d+|${TRIAL})\.safetensors`);

export function extractorName(version: string): string {
  return `${version}.safetensors`;
}
