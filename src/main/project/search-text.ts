import pLimit from "p-limit";
import { foldedText } from "./outline-rows.ts";
import type { Snapshot } from "./snapshot.ts";
import type { ShardState } from "./state.ts";

// A shard's search text is its folded sentences in one string, a line each. Scanning that is all that a search needs.

const PARALLEL_READS = 16;

const texts = new WeakMap<ShardState, string>();

export async function searchText(snapshot: Snapshot, shard: ShardState): Promise<string> {
  const text = texts.get(shard) ?? (await snapshot.readIndex(shard, "text")) ?? foldedText(await snapshot.read(shard));
  texts.set(shard, text);
  return text;
}

/** Reads the texts that are not in memory yet, several at a time. */
export async function readSearchTexts(snapshot: Snapshot): Promise<void> {
  const missing = snapshot.state.shards.filter((shard) => !texts.has(shard));
  await pLimit(PARALLEL_READS).map(missing, (shard) => searchText(snapshot, shard));
}

/** The indexes of the sentences that hold `needle`, which is folded and not empty. */
export function sentencesWith(text: string, needle: string): number[] {
  const found: number[] = [];
  let index = -1;
  let lineEnd = -1;
  for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, lineEnd)) {
    for (; lineEnd < at; index++) lineEnd = text.indexOf("\n", lineEnd + 1);
    found.push(index);
  }
  return found;
}
