// Trains a project's extractor from the starter: predictor, simulator and calibration.
import { DEFAULT_PLAYS } from "../../shared/extraction.ts";
import type { Progress } from "../../shared/progress.ts";
import { isDecided, type TrainingSentence } from "../../shared/training.ts";
import { calibrate } from "../extraction/calibration.ts";
import type { Extractor } from "../extraction/extractor.ts";
import { LOWER_LAYERS } from "../extraction/predictor-network.ts";
import { compileSimulator } from "../extraction/simulator.ts";
import type { Runtime } from "../nn/program.ts";
import { type Random, shuffled } from "../nn/random.ts";
import type { Weights } from "../nn/weights.ts";
import { lessonsOf, withBoundsOf, withGuesses } from "./corrections.ts";
import { type Course, sampleOf, type Workshop } from "./course.ts";
import type { Lesson } from "./lessons.ts";
import { exerciseOf, judgeGreedy, rehearse } from "./rehearsal.ts";
import { teachPredictor } from "./teach-predictor.ts";
import { teachSimulator } from "./teach-simulator.ts";

/** Each is taken twice: first without the anchors and the lessons kept for the simulator, then with them. */
const QUICK: Course = {
  epochs: 6,
  maxSteps: 40,
  rate: 8e-4,
  decay: 1,
  batchWords: 320,
  adapters: false,
  fixed: LOWER_LAYERS,
};
const THOROUGH: Course = { epochs: 6, maxSteps: 1500, rate: 5e-4, decay: 1, batchWords: 160, adapters: true };
/** About as many lessons as a course's steps can take in. */
const LESSONS_PER_STEP = 8;

/** Sentences without decisions, which hold the extractor to the starter. */
const ANCHORS = 32;
/** The simulator is refitted on a quarter of the complete lessons, within these bounds. */
const [MIN_KEPT, MAX_KEPT] = [5, 100];
const SIMULATOR_STEPS_PER_LESSON = 4;

export interface FineTuning {
  readonly starter: Extractor;
  /** Compiles weights for the starter's encoder. */
  readonly compile: (weights: Weights) => Promise<Extractor & AsyncDisposable>;
  readonly thorough: boolean;
  readonly runtime: Runtime;
  readonly random: Random;
  readonly onProgress: (progress: Progress) => void;
}

/** Refits the simulator and the calibration, on lessons that the extractor's predictor has not seen. */
async function refitSearch(extractor: Extractor, unseen: readonly Lesson[], workshop: Workshop): Promise<Weights> {
  const exercises = unseen.map(exerciseOf);
  const options = { plays: DEFAULT_PLAYS, random: workshop.random };
  const { samples } = await rehearse(extractor, exercises, { ...options, guide: extractor.simulator.gains });
  if (samples.length === 0) return extractor.weights;
  const course = { steps: SIMULATOR_STEPS_PER_LESSON * unseen.length, rate: 1e-3, decay: 1 };
  const weights = await teachSimulator(extractor.weights, samples, course, workshop);

  await using simulator = await compileSimulator(weights, workshop.runtime);
  const { judged } = await rehearse(extractor, exercises, { ...options, guide: simulator.gains });
  return calibrate(calibrate(weights, "search", judged), "greedy", await judgeGreedy(extractor, exercises));
}

export async function fineTune(
  sentences: readonly TrainingSentence[],
  tuning: FineTuning,
): Promise<{ weights: Weights; trainedSentences: number }> {
  const { starter, runtime, random, onProgress } = tuning;
  const course = tuning.thorough ? THOROUGH : QUICK;
  const workshop = { features: starter.features, runtime, random };
  const decided = sampleOf(sentences.filter(isDecided), LESSONS_PER_STEP * course.maxSteps!, random);
  const anchors = shuffled(
    sentences.filter((sentence) => !isDecided(sentence)),
    random,
  ).slice(0, ANCHORS);

  onProgress({ stage: "Reading the sentences", fraction: 0 });
  const lessons = decided.flatMap(lessonsOf);
  const complete = lessons.filter(({ guesses }) => !guesses);
  const partial = await withGuesses(
    starter,
    lessons.filter(({ guesses }) => guesses),
  );
  const guessed = [...partial, ...(await withGuesses(starter, anchors.flatMap(lessonsOf)))];
  const quarter = Math.min(Math.floor(complete.length / 4), MAX_KEPT);
  const kept = complete.slice(0, quarter < MIN_KEPT ? 0 : quarter);

  const teach = (weights: Weights, taught: readonly Lesson[], from: number): Promise<Weights> =>
    teachPredictor(weights, taught, course, workshop, (done) =>
      onProgress({ stage: "Learning from your corrections", fraction: from + 0.4 * done }),
    );
  await using halfway = await tuning.compile(
    await teach(starter.weights, [...complete.slice(kept.length), ...partial], 0.1),
  );
  onProgress({ stage: "Tuning the search", fraction: 0.5 });
  const refitted = await refitSearch(halfway, kept, workshop);
  const weights = await teach(refitted, [...complete, ...(await withBoundsOf(halfway, guessed))], 0.6);
  return { weights, trainedSentences: decided.length };
}
