import type { ProjectSummary } from "../../shared/contract/views.ts";
import type { Step } from "../project/stored.ts";

const MINUTE_MS = 60_000;
const PAUSE_MS = 2 * MINUTE_MS;
const WINDOW_MS = 30 * MINUTE_MS;

/** A step counts with the time since the one before it, unless that was a pause. */
export function paceOf(steps: readonly Step[]): ProjectSummary["pace"] {
  let elapsed = 0;
  let triplets = 0;
  let sentences = 0;
  for (let index = steps.length - 1; index > 0 && elapsed < WINDOW_MS; index--) {
    const { time, work } = steps[index]!;
    const taken = time - steps[index - 1]!.time;
    if (!work || taken < 0 || taken > PAUSE_MS) continue;
    elapsed += taken;
    triplets += work.triplets;
    sentences += work.sentences;
  }
  if (elapsed < MINUTE_MS) return undefined;
  const minutes = elapsed / MINUTE_MS;
  return { tripletsPerMinute: triplets / minutes, sentencesPerMinute: sentences / minutes };
}
