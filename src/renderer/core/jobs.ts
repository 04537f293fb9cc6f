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
  try {
    return await finish(start({ signal: controller.signal }), (progress) =>
      useJobs.setState((jobs) => jobs.map((job) => (job.id === id ? { ...job, ...progress } : job)), true),
    );
  } catch (error) {
    if (controller.signal.aborted) showHint(`${title} was cancelled.`);
    else showFailure(error);
    return undefined;
  } finally {
    useJobs.setState((jobs) => jobs.filter((job) => job.id !== id), true);
  }
}
