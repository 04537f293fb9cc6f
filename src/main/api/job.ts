import type { Job } from "../../shared/contract/job.ts";
import type { JobOptions, Progress } from "../../shared/progress.ts";

/**
 * Turns work into a job of the contract. A slow client gets the latest progress, not every step.
 * The work is cancelled when one of the signals is aborted or the client leaves.
 */
export async function* runJob<Result>(
  signals: readonly (AbortSignal | undefined)[],
  work: (options: JobOptions) => Promise<Result>,
): Job<Result> {
  const left = new AbortController();
  let latest: Progress | undefined;
  let isDone = false;
  let wake = (): void => {};
  const result = work({
    signal: AbortSignal.any([left.signal, ...signals.filter((signal) => signal !== undefined)]),
    onProgress(progress) {
      latest = progress;
      wake();
    },
  });
  const settle = (): void => {
    isDone = true;
    wake();
  };
  result.then(settle, settle);
  try {
    while (!isDone) {
      const progress = latest;
      latest = undefined;
      if (progress) yield progress;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
    return await result;
  } finally {
    left.abort();
  }
}
