import type { JobOptions } from "../../../shared/progress.ts";
import { throwIfCancelled } from "../../text/pacer.ts";

export type Chunks = AsyncIterable<Uint8Array>;

/** Gives a function that passes streams on, and reports how much of `total` bytes they have come to. */
export function copying(stage: string, total: number, { signal, onProgress }: JobOptions): (chunks: Chunks) => Chunks {
  let done = 0;
  return async function* (chunks) {
    for await (const chunk of chunks) {
      throwIfCancelled(signal);
      onProgress?.({ stage, fraction: (done += chunk.length) / total });
      yield chunk;
    }
  };
}
