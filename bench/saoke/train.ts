// Trains an extractor on SAOKE's training split, in the stages that docs/languages.md describes.
import { compileExtractor, type Extractor } from "../../src/main/extraction/extractor.ts";
import type { Weights } from "../../src/main/nn/weights.ts";
import type { Course } from "../../src/main/training/course.ts";
import { teachPredictor } from "../../src/main/training/teach-predictor.ts";
import { alignedLessons, learnFromSearch, openStudio, teachSearch } from "../method/recipe.ts";
import { HEADERS } from "../starter/stages.ts";
import type { SaokeSentence } from "./data.ts";
import { saokeExercise } from "./exercises.ts";

/** On dev, neither more epochs nor adapters in the encoder gave the search any gain. */
const FIRST: Course = { epochs: 3, rate: 1.5e-3, decay: 0.05, batchWords: 480, adapters: false };
const LAST: Course = { ...FIRST, epochs: 1, rate: 3e-4 };
/** One sentence in so many is kept from the predictor, until the simulator has learned from it. */
const KEPT = 10;

/** Both take the same number of lessons. Those of `unsearched` are the aligned gold alone. */
export async function trainOnSaoke(
  sentences: readonly SaokeSentence[],
  checkpoints: string,
  threads: number,
): Promise<{ searched: Extractor; unsearched: Extractor }> {
  const studio = await openStudio(HEADERS.multilingual, checkpoints, threads);
  const exercises = sentences.map(saokeExercise);
  const lessons = alignedLessons(exercises);
  const seen = lessons.filter((_, index) => index % KEPT !== 0);
  const unseen = exercises.filter((_, index) => index % KEPT === 0);

  const predictor = await studio.stage("frozen", (workshop) => teachPredictor(new Map(), seen, FIRST, workshop));
  const search = await studio.stage("search", (workshop) => teachSearch([{ predictor, unseen }], workshop));
  const compile = (weights: Weights): Promise<Extractor> =>
    compileExtractor(new Map([...weights, ...search]), studio.features, studio.runtime);
  return {
    searched: await compile(
      await studio.stage("searched", (workshop) => learnFromSearch(predictor, exercises, [], LAST, workshop)),
    ),
    unsearched: await compile(
      await studio.stage("unsearched", (workshop) =>
        teachPredictor(predictor, [...lessons, ...lessons], LAST, workshop),
      ),
    ),
  };
}
