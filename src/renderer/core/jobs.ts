import { create } from "zustand";
import { finish, type Job } from "../../shared/contract/job.ts";
import type { Progress } from "../../shared/progress.ts";
import { showFailure, showHint } from "./notices.ts";

export interface RunningJob extends Progress {
  readonly id: number;
  readonly title: string;
  readonly cancel: () => void;
}

export const useJobs = create<readonly RunningJob[]>(() => []);

export function isRunning(title: string): boolean {
  return useJobs.getState().some((job) => job.title === title);
}

export function useIsRunning(title: string): boolean {
  return useJobs(() => isRunning(title));
}

let nextId = 0;

/** Runs a job with its progress on show. Gives nothing if it is cancelled or fails, having told the user. */
export async function runJob<Result>(
  title: string,
  start: (options: { signal: AbortSignal }) => Promise<Job<Result>>,
): Promise<Result | undefined> {
  const id = nextId++;
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  useJobs.setState((jobs) => [...jobs, { id, title, stage: "", fraction: 0, cancel }], true);
  // Whatever moves on screen takes processor time from the keys, so only visible steps are shown.
  const show = ({ stage, fraction: exact }: Progress): void => {
    const fraction = Math.floor(exact * 100) / 100;
    if (useJobs.getState().some((job) => job.id === id && job.stage === stage && job.fraction === fraction)) return;
    useJobs.setState((jobs) => jobs.map((job) => (job.id === id ? { ...job, stage, fraction } : job)), true);
  };
  try {
    return await finish(start({ signal: controller.signal }), show);
  } catch (error) {
    if (controller.signal.aborted) showHint(`${title} was cancelled.`);
    else showFailure(error);
    return undefined;
  } finally {
    useJobs.setState((jobs) => jobs.filter((job) => job.id !== id), true);
  }
}
