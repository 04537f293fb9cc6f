// The stages that every open extractor of ours is trained in, whatever its data.
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { calibrate, type Judged } from "../../src/main/extraction/calibration.ts";
import { type ExtractorHeader, readExtractor, writeExtractor } from "../../src/main/extraction/extractor-file.ts";
import type { Extractor } from "../../src/main/extraction/extractor.ts";
import { compilePredictor } from "../../src/main/extraction/predictor.ts";
import { compileSimulator, withCost } from "../../src/main/extraction/simulator.ts";
import { featureWidth, WordFeatures } from "../../src/main/extraction/word-features.ts";
import { defaultModelsDir, ensureModel } from "../../src/main/models/download.ts";
import { loadEncoder } from "../../src/main/models/encoder.ts";
import { seededRandom } from "../../src/main/nn/random.ts";
import type { Weights } from "../../src/main/nn/weights.ts";
import type { Course, Workshop } from "../../src/main/training/course.ts";
import type { Lesson } from "../../src/main/training/lessons.ts";
import { type Exercise, judgeGreedy, rehearse, type Sample } from "../../src/main/training/rehearsal.ts";
import { teachPredictor } from "../../src/main/training/teach-predictor.ts";
import { teachSimulator } from "../../src/main/training/teach-simulator.ts";
import { DEFAULT_PLAYS } from "../../src/shared/extraction.ts";
import { type Scorer, scoreTrials, searching, type Trial, tuned } from "./table.ts";

/** The simulator sees several numbers of plays, since users can choose theirs. */
const SIMULATOR_ROUNDS = [4, 12, 64, DEFAULT_PLAYS];
const COSTS = [0.24, 0.27, 0.3, 0.33, 0.36, 0.4];
const CACHE_BYTES = 4e9;

/** An exercise with its gold aligned with spans. */
export type AlignedExercise = Exercise & { readonly aligned: Lesson["triplets"] };

export interface Studio extends Omit<Workshop, "random"> {
  /** Each stage has its own seed and checkpoint, so a run that is started again goes on as if never stopped. */
  stage(name: string, run: (workshop: Workshop) => Promise<Weights>): Promise<Weights>;
}

export async function openStudio(header: ExtractorHeader, checkpoints: string, threads: number): Promise<Studio> {
  mkdirSync(checkpoints, { recursive: true });
  const runtime = { threads };
  const encoder = await loadEncoder(await ensureModel(header.encoder, { modelsDir: defaultModelsDir(), fetch }));
  const features = await WordFeatures.load(encoder, { ...header, weights: new Map() }, runtime, CACHE_BYTES);
  return {
    features,
    runtime,
    async stage(name, run) {
      const path = join(checkpoints, `${name}.safetensors`);
      if (!existsSync(path)) {
        await writeExtractor(path, { ...header, weights: await run({ features, runtime, random: seededRandom(1) }) });
        console.error(`${name}: done after ${Math.round(process.uptime())} s`);
      }
      return (await readExtractor(path)).weights;
    },
  };
}

export async function withPredictor(
  weights: Weights,
  { features, runtime }: Omit<Workshop, "random">,
): Promise<Pick<Extractor, "features" | "predictor">> {
  return { features, predictor: await compilePredictor(weights, featureWidth(features.encoder), runtime) };
}

export function alignedLessons(exercises: readonly AlignedExercise[]): Lesson[] {
  return exercises.map(({ piece, aligned: triplets }) => ({ piece, triplets }));
}

/** Search in training: the aligned gold, together with the sets that a search for gold's reward chooses. */
export async function learnFromSearch(
  weights: Weights,
  exercises: readonly AlignedExercise[],
  replay: readonly Lesson[],
  course: Course,
  workshop: Workshop,
): Promise<Weights> {
  const withGold = exercises.map((exercise) => ({ ...exercise, given: exercise.aligned }));
  const options = { plays: DEFAULT_PLAYS, random: workshop.random };
  const { lessons } = await rehearse(await withPredictor(weights, workshop), withGold, options);
  return teachPredictor(weights, [...lessons, ...alignedLessons(exercises), ...replay], course, workshop);
}

/**
 * The simulator and the calibration, from exercises that their predictors did not train on. Gold guides the first
 * round's search, and each later one is guided by the simulator so far.
 */
export async function teachSearch(
  sets: readonly { predictor: Weights; unseen: readonly Exercise[] }[],
  workshop: Workshop,
): Promise<Weights> {
  const { random, runtime } = workshop;
  const extractors = await Array.fromAsync(sets, ({ predictor }) => withPredictor(predictor, workshop));
  let [weights, samples]: [Weights, Sample[]] = [new Map(), []];
  const round = async (plays: number): Promise<Judged[]> => {
    await using simulator = weights.size > 0 ? await compileSimulator(weights, runtime) : undefined;
    const rehearsals = await Array.fromAsync(sets, ({ unseen }, index) =>
      rehearse(extractors[index]!, unseen, { plays, random, guide: simulator?.gains }),
    );
    samples = samples.concat(...rehearsals.map((each) => each.samples));
    return rehearsals.flatMap(({ judged }) => judged);
  };
  for (const plays of SIMULATOR_ROUNDS) {
    await round(plays);
    weights = await teachSimulator(new Map(), samples, { steps: 2000, rate: 5e-3, decay: 0.1 }, workshop);
  }
  const greedy = await Array.fromAsync(sets, ({ unseen }, index) => judgeGreedy(extractors[index]!, unseen));
  return calibrate(calibrate(weights, "search", await round(DEFAULT_PLAYS)), "greedy", greedy.flat());
}

/** Gives the search the cost of a triplet that does best in these trials. */
export async function withTunedCost(search: Weights, trials: readonly Trial[], score: Scorer): Promise<Weights> {
  const costing = (cost: number): Trial[] =>
    trials.map(({ extractor, texts }) => ({
      texts,
      extractor: { ...extractor, simulator: { ...extractor.simulator, cost } },
    }));
  return withCost(search, await tuned(COSTS, (cost) => scoreTrials(costing(cost), searching(DEFAULT_PLAYS), score)));
}
