import type { Step } from "./stored.ts";

export const MAX_UNDO_STEPS = 10_000;

/** How much room on disk the history may take for the shard files that large edits replaced. */
export const MAX_UNDO_BYTES = 1_000_000_000;

/** The undo history with one more step, less the oldest ones that no longer fit. The new step always stays. */
export function withStep(undo: readonly Step[], step: Step): Step[] {
  const earlier = undo.slice(1 - MAX_UNDO_STEPS);
  let total = step.bytes ?? 0;
  const lastDropped = step.bytes
    ? earlier.findLastIndex(({ bytes }) => bytes && (total += bytes) > MAX_UNDO_BYTES)
    : -1;
  return [...earlier.slice(lastDropped + 1), step];
}
