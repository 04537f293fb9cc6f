import type { JobOptions } from "../../shared/progress.ts";
import type { Sentence } from "../../shared/sentence.ts";
import { pacer, throwIfCancelled } from "../text/pacer.ts";
import type { Draft } from "./draft.ts";
import { type Outline, outlinesOf } from "./outline.ts";
import type { Located, Snapshot } from "./snapshot.ts";
import type { ShardState } from "./state.ts";

/** A change to sentences all over a project. */
export interface Rewrite {
  /** The sentences that may change. Shards without any are not loaded. */
  readonly select: (outline: Outline, shard: ShardState) => Outline;
  /** Returns the same object to leave a sentence as it is. */
  readonly change: (sentence: Sentence) => Sentence;
}

export interface Rewritten extends Located {
  readonly after: Sentence;
}

/** What a rewrite changes, one shard at a time. */
export async function* rewritten(
  snapshot: Snapshot,
  { select, change }: Rewrite,
  options: JobOptions,
): AsyncGenerator<Rewritten[]> {
  const pause = pacer(options.signal);
  for await (const [shard, outline] of outlinesOf(snapshot, { ...options, stage: "Going through the sentences" })) {
    const changed: Rewritten[] = [];
    for (const { index } of select(outline, shard)) {
      await pause();
      const located = await snapshot.at(shard, index);
      const after = change(located.sentence);
      if (after !== located.sentence) changed.push({ ...located, after });
    }
    if (changed.length > 0) yield changed;
  }
}

export async function applyRewrite(
  draft: Draft,
  rewrite: Rewrite,
  options: JobOptions,
  onChanged?: (changed: Rewritten[]) => void,
): Promise<void> {
  for await (const changed of rewritten(draft.snapshot, rewrite, options)) {
    const sentences = changed.map(({ after }) => after);
    await draft.putSentences(changed[0]!.shard.id, sentences);
    onChanged?.(changed);
  }
  throwIfCancelled(options.signal);
}
