import { setImmediate } from "node:timers/promises";
import { TercetError } from "../../shared/error.ts";

const SLICE_MS = 8;

export function throwIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new TercetError("cancelled", "Cancelled.");
}

/**
 * Gives a function for a long loop to await at each turn. It lets other events through every few milliseconds,
 * since Electron routes input on this thread, and throws once the signal is aborted.
 */
export function pacer(signal?: AbortSignal): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since > SLICE_MS) {
      await setImmediate();
      since = performance.now();
    }
    throwIfCancelled(signal);
  };
}
