import { type Schema, type } from "@orpc/contract";
import type { Progress } from "../progress.ts";

/** A long call: it yields progress and returns its result. Aborting the call's signal cancels it. */
export type Job<Result> = AsyncIteratorObject<Progress, Result, void>;

/** The output of a procedure that is a job. */
export function job<Result>(): Schema<Job<Result>, Job<Result>> {
  return type<Job<Result>>();
}

/** Waits for a job's result, and for `onStep` at each step. */
export async function finish<Result, Step = Progress>(
  started: AsyncIterator<Step, Result, void> | Promise<AsyncIterator<Step, Result, void>>,
  onStep?: (step: Step) => unknown,
): Promise<Result> {
  const running = await started;
  for (;;) {
    const step = await running.next();
    if (step.done) return step.value;
    await onStep?.(step.value);
  }
}
