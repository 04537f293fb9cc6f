import type { Configuration } from "../../shared/contract/training.ts";
import { extractorInUse } from "../../shared/extractor-in-use.ts";
import type { ExtractorKind, ExtractorVersion } from "../../shared/extractor-version.ts";
import { counted } from "../../shared/wording.ts";
import { client } from "../core/client.ts";
import { isRunning, runJob, useIsRunning } from "../core/jobs.ts";
import { showHint, showOutcome } from "../core/notices.ts";
import { currentSchema, shown, useCore } from "../core/project.ts";
import { useFilter } from "../filter/filter.ts";
import { showScreen } from "../frame/screen.ts";
import { askForLabels } from "../labels/label-list-form.tsx";
import { type Order, renewSuggestions, setOrder } from "../review/queue.ts";

const RETRAINING = "Retraining";

export function useIsRetraining(): boolean {
  return useIsRunning(RETRAINING);
}

export function describeData({ trainedSentences, examples }: ExtractorVersion): string {
  return counted(trainedSentences, "sentence") + (examples ? ` and ${counted(examples, "example")}` : "");
}

/** What a run achieved, in a sentence. */
export function describeOutcome({ outcome, scores, heldOutSentences }: ExtractorVersion): string {
  if (!scores) return "Too few sentences are reviewed to hold some out, so its quality is not measured.";
  const [before, after] = [scores.before, scores.after].map(({ f1 }) => (100 * f1).toFixed(1));
  const change = `F1 went from ${before} to ${after} on ${counted(heldOutSentences, "held-out sentence")}`;
  return outcome === "worse" ? `${change}, so it was not put to use.` : `${change}.`;
}

/** Gives nothing if it made no version, having told the user. */
export async function retrain(thorough: boolean): Promise<ExtractorVersion | void> {
  if (isRunning(RETRAINING)) return showHint("Retraining is already running.");
  const version = await runJob(RETRAINING, (options) => client.training.retrain({ thorough }, options));
  if (!version) return;
  const title = version.outcome === "worse" ? "The extractor stays as it was" : `Now suggesting with ${version.id}`;
  showOutcome(title, `Trained on ${describeData(version)}. ${describeOutcome(version)}`);
  return version;
}

async function suggestAll(): Promise<void> {
  const filter = useFilter.getState();
  const result = await runJob("Suggesting", (options) => client.suggestions.all({ filter }, options));
  if (result) showOutcome("Suggestions are ready", `The extractor read ${counted(result.sentences, "sentence")}.`);
}

export async function configure(configuration: Configuration): Promise<void> {
  await shown(client.training.configure(configuration));
}

async function suggest(kind: ExtractorKind): Promise<void> {
  if (kind === "labelled" && currentSchema().labels.length === 0) return askForLabels();
  await configure({ kind });
  renewSuggestions();
}

async function chooseEncoder(multilingual: boolean): Promise<void> {
  await configure({ multilingual });
  renewSuggestions();
}

function reviewIn(order: Order): Promise<void> {
  showScreen("review");
  return setOrder(order);
}

// A first label can also come from labelling one triplet, and then nobody expects the suggestions to change.
useCore.subscribe(({ summary }, { summary: before }) => {
  const isFirstLabel = summary?.folder === before?.folder && before?.schema.labels.length === 0;
  if (!summary || !isFirstLabel || extractorInUse(summary).kind === "open") return;
  showOutcome("Suggestions use your labels now", "You can go back to open ones above the review queue.");
});

export const trainingCommands = {
  retrain: () => void retrain(false),
  "retrain-thoroughly": () => void retrain(true),
  "suggest-all": () => void suggestAll(),
  "add-labels": askForLabels,
  "suggest-open": () => suggest("open"),
  "suggest-labelled": () => suggest("labelled"),
  "use-multilingual": () => chooseEncoder(true),
  "use-english": () => chooseEncoder(false),
  "document-order": () => reviewIn("document"),
  "learning-order": () => reviewIn("learning"),
};
