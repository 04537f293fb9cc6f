// Trains on SAOKE's training split, tunes on dev, and prints the method's table.
// node bench/saoke/run.ts SAOKE_FILE CHECKPOINT_DIR dev|test [THREADS]
import type { Extractor } from "../../src/main/extraction/extractor.ts";
import { DEFAULT_PLAYS } from "../../src/shared/extraction.ts";
import { methodTable, scoreTrials, searching, type Trial, tuned } from "../method/table.ts";
import { readSaoke } from "./data.ts";
import { type Question, questionsOf, saokeScorer } from "./exercises.ts";
import { trainOnSaoke } from "./train.ts";

/** A gain here is the chance of being correct, which is worth a triplet from about half of the F1 on. */
const COSTS = [0.12, 0.16, 0.2, 0.25];

const [file, checkpoints, split, threads = "2"] = process.argv.slice(2);
if (!file || !checkpoints || (split !== "dev" && split !== "test")) {
  throw new Error("Usage: run.ts SAOKE_FILE CHECKPOINT_DIR dev|test [THREADS]");
}
const splits = readSaoke(file);
const { searched, unsearched } = await trainOnSaoke(splits.train, checkpoints, Number(threads));
const questions = { dev: questionsOf(splits.dev), test: questionsOf(splits.test) };
const score = saokeScorer([...questions.dev, ...questions.test]);

function trial(extractor: Extractor, asked: readonly Question[]): Trial {
  return { extractor, texts: asked.map(({ text }) => text) };
}

function costing(extractor: Extractor, cost: number): Extractor {
  return { ...extractor, simulator: { ...extractor.simulator, cost } };
}

const cost = await tuned(COSTS, async (each) => {
  const scores = await scoreTrials([trial(costing(searched, each), questions.dev)], searching(DEFAULT_PLAYS), score);
  console.error(`Dev, cost ${each}`, JSON.stringify(scores));
  return scores;
});
const extractor = costing(searched, cost);
console.table(
  await methodTable({
    tuning: [trial(extractor, questions.dev)],
    test: trial(extractor, questions[split]),
    unsearched: costing(unsearched, cost),
    score,
  }),
);
