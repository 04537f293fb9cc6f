import type { Step } from "./stored.ts";

export const MAX_UNDO_STEPS = 10_000;

/** How much room on disk the history may take for the shard files that large edits replaced. */
export const MAX_UNDO_BYTES = 1_000_000_000;

/** The undo history with one more step, less the oldest ones that no longer fit. The new step always stays. */
export function withStep(undo: readonly Step[], step: Step & { readonly bytes?: number }): Step[] {
  const steps = [...undo.slice(1 - MAX_UNDO_STEPS), step];
  if (!step.bytes) return steps;
  let bytes = 0;
  const last = steps.findLastIndex((kept: typeof step) => (bytes += kept.bytes ?? 0) > MAX_UNDO_BYTES && kept !== step);
  return steps.slice(last + 1);
}
