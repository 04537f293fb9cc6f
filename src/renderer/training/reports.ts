import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { create } from "zustand";
import type { CrossCheck, LearningCurve } from "../../shared/assessment.ts";
import { finish, type Job } from "../../shared/contract/job.ts";
import { type ExtractorName, fingerprintOf } from "../../shared/extractor-in-use.ts";
import { queryClient } from "../core/client.ts";
import { listenToProject, useCore, useProject } from "../core/project.ts";

export const TABS = ["Versions", "Learning curve", "Likely mistakes", "Blind audit"] as const;

/** What the training screen shows. It outlasts a visit to one of the sentences that it leads to. */
interface Reports {
  readonly tab: (typeof TABS)[number];
  /** The version whose scores are on show, if it is not the one in use. */
  readonly version?: ExtractorName;
  /** The cell of the confusion matrix whose sentences are listed. */
  readonly cell?: string;
  readonly curve?: LearningCurve;
  readonly crossCheck?: CrossCheck;
}

export const useReports = create<Reports>(() => ({ tab: "Versions" }));

/** Has something that quotes the documents forgotten when the project closes or loses a document. */
export function forgetWithDocuments(forget: () => void): void {
  listenToProject({ reset: forget });
  useCore.subscribe((now, before) => {
    if ((now.summary?.counts.documents ?? 0) < (before.summary?.counts.documents ?? 0)) forget();
  });
}

const KEY = "scores";
const KEPT_MS = 600_000;

forgetWithDocuments(() => {
  useReports.setState({ tab: "Versions" }, true);
  queryClient.removeQueries({ queryKey: [KEY] });
});

/** Runs a job that scores an extractor. It takes seconds, so only new decisions, labels, encoders or `inputs` run it again. */
export function useScores<Result>(
  inputs: unknown,
  start: (options: { signal: AbortSignal }) => Promise<Job<Result>>,
): UseQueryResult<Result> {
  const basis = useProject(({ counts: { reviewed, triplets }, schema, extractors }) =>
    [reviewed, triplets.accepted, triplets.rejected, fingerprintOf(schema), extractors.multilingual].join(),
  );
  return useQuery({
    queryKey: [KEY, inputs, basis],
    queryFn: ({ signal }) => finish(start({ signal })),
    staleTime: "static",
    gcTime: KEPT_MS,
  });
}
