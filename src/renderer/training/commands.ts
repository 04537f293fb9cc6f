import type { ExtractorVersion } from "../../shared/extractor-version.ts";
import { client } from "../core/client.ts";
import { runJob, useJobs } from "../core/jobs.ts";
import { showHint, showOutcome } from "../core/notices.ts";
import { useFilter } from "../filter/filter.ts";
import { counted } from "../parts/wording.ts";

const RETRAINING = "Retraining";

export function useIsRetraining(): boolean {
  return useJobs((jobs) => jobs.some(({ title }) => title === RETRAINING));
}

/** What a run achieved, in a sentence. */
export function describeOutcome({ outcome, scores, heldOutSentences }: ExtractorVersion): string {
  if (!scores) return "Too few sentences are reviewed to hold some out, so its quality is not measured.";
  const [before, after] = [scores.before, scores.after].map(({ f1 }) => (100 * f1).toFixed(1));
  const change = `F1 went from ${before} to ${after} on ${counted(heldOutSentences, "held-out sentence")}`;
  return outcome === "worse" ? `${change}, so it was not put to use.` : `${change}.`;
}

async function retrain(thorough: boolean): Promise<void> {
  if (useJobs.getState().some(({ title }) => title === RETRAINING)) return showHint("Retraining is already running.");
  const version = await runJob(RETRAINING, (options) => client.training.retrain({ thorough }, options));
  if (!version) return;
  const title = version.outcome === "worse" ? "The extractor stays as it was" : `Now suggesting with ${version.id}`;
  showOutcome(title, `Trained on ${counted(version.trainedSentences, "sentence")}. ${describeOutcome(version)}`);
}

async function suggestAll(): Promise<void> {
  const filter = useFilter.getState();
  const result = await runJob("Suggesting", (options) => client.suggestions.all({ filter }, options));
  if (result) showOutcome("Suggestions are ready", `The extractor read ${counted(result.sentences, "sentence")}.`);
}

export const trainingCommands = {
  retrain: () => void retrain(false),
  "retrain-thoroughly": () => void retrain(true),
  "suggest-all": () => void suggestAll(),
};
