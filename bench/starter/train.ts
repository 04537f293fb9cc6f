// Trains the starter extractor; resources/starter/README.md describes the stages.
// node bench/starter/train.ts DATA_DIR CHECKPOINT_DIR OUT_FILE [THREADS]
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { calibrate, type Judged } from "../../src/main/extraction/calibration.ts";
import { extract } from "../../src/main/extraction/extract.ts";
import { readExtractor, writeExtractor } from "../../src/main/extraction/extractor-file.ts";
import type { Extractor } from "../../src/main/extraction/extractor.ts";
import { compilePredictor } from "../../src/main/extraction/predictor.ts";
import { compileSimulator } from "../../src/main/extraction/simulator.ts";
import { featureWidth, WordFeatures } from "../../src/main/extraction/word-features.ts";
import { type CarbTuple, toCarb } from "../../src/main/formats/carb.ts";
import { DEBERTA } from "../../src/main/models/catalog.ts";
import { defaultModelsDir, ensureModel } from "../../src/main/models/download.ts";
import { loadEncoder } from "../../src/main/models/encoder.ts";
import { seededRandom, shuffled } from "../../src/main/nn/random.ts";
import type { Weights } from "../../src/main/nn/weights.ts";
import type { Lesson } from "../../src/main/training/lessons.ts";
import { exerciseOf, judgeGreedy, rehearse, type Sample } from "../../src/main/training/rehearsal.ts";
import type { Course, Workshop } from "../../src/main/training/course.ts";
import { teachPredictor } from "../../src/main/training/teach-predictor.ts";
import { teachSimulator } from "../../src/main/training/teach-simulator.ts";
import { DEFAULT_PLAYS } from "../../src/shared/extraction.ts";
import { summarise } from "../carb/score.ts";
import { type CarbExercise, readCarb, readCycleOie } from "./data.ts";
import { patternLessons } from "./patterns.ts";
import { withVariations } from "./variations.ts";

/** Adapters in the encoder gave the search no gain on CaRB dev, at three times the training time. */
const ON_LSOIE: Course = { epochs: 6, rate: 1.5e-3, decay: 0.05, batchWords: 480, adapters: false };
const ON_CARB: Course = { ...ON_LSOIE, epochs: 3, rate: 8e-4 };
const FOLDS = 3;
/** The simulator sees several numbers of plays, since users can choose theirs. */
const SIMULATOR_ROUNDS = [4, 12, 64, DEFAULT_PLAYS];
const CACHE_BYTES = 2e9;

const [data, checkpoints, out, threads = "2"] = process.argv.slice(2);
if (!data || !checkpoints || !out) throw new Error("Usage: train.ts DATA_DIR CHECKPOINT_DIR OUT_FILE [THREADS]");
mkdirSync(checkpoints, { recursive: true });
const runtime = { threads: Number(threads) };
const encoder = await loadEncoder(await ensureModel(DEBERTA, { modelsDir: defaultModelsDir(), fetch }));
const features = await WordFeatures.load(encoder, { kind: "open", weights: new Map() }, runtime, CACHE_BYTES);

/** Each stage has its own seed and checkpoint, so a run that is started again goes on as if never stopped. */
async function stage(name: string, run: (workshop: Workshop) => Promise<Weights>): Promise<Weights> {
  const path = join(checkpoints!, `${name}.safetensors`);
  if (!existsSync(path)) {
    await writeExtractor(path, {
      kind: "open",
      encoder: DEBERTA,
      weights: await run({ features, runtime, random: seededRandom(1) }),
    });
    console.error(`${name}: done after ${Math.round(process.uptime())} s`);
  }
  return (await readExtractor(path)).weights;
}

const lsoie = readCycleOie(data, "lsoie-examples.tsv");
const dev = readCarb(join(data, "carb", "dev.tsv"));

const pretrained = await stage("lsoie", (workshop) => {
  const lessons = withVariations([...lsoie, ...patternLessons(500, workshop.random)], workshop.random);
  return teachPredictor(new Map(), lessons, ON_LSOIE, workshop);
});

async function withPredictor(weights: Weights): Promise<Pick<Extractor, "features" | "predictor">> {
  return { features, predictor: await compilePredictor(weights, featureWidth(encoder), runtime) };
}

/** First the aligned gold, then that together with the sets that a search for gold's reward chooses. */
async function tuneOnCarb(exercises: readonly CarbExercise[], workshop: Workshop): Promise<Weights> {
  const { random } = workshop;
  const replay = (): Lesson[] =>
    withVariations([...shuffled(lsoie, random).slice(0, 50), ...patternLessons(100, random)], random);
  const aligned = exercises.map(({ piece, aligned: triplets }) => ({ piece, triplets }));
  const halfway = await teachPredictor(pretrained, [...aligned, ...replay()], ON_CARB, workshop);
  const withGold = exercises.map((exercise) => ({ ...exercise, given: exercise.aligned }));
  const { lessons } = await rehearse(await withPredictor(halfway), withGold, { plays: DEFAULT_PLAYS, random });
  return teachPredictor(
    halfway,
    [...lessons, ...aligned, ...replay()],
    { ...ON_CARB, epochs: 1, rate: 3e-4 },
    workshop,
  );
}

const folds: (Pick<Extractor, "features" | "predictor"> & { unseen: CarbExercise[] })[] = [];
for (let fold = 0; fold < FOLDS; fold++) {
  const unseen = dev.filter((_, index) => index % FOLDS === fold);
  const seen = dev.filter((exercise) => !unseen.includes(exercise));
  const weights = await stage(`fold${fold}`, (workshop) => tuneOnCarb(seen, workshop));
  folds.push({ ...(await withPredictor(weights)), unseen });
}

/** Gold guides the first round's search; each later one is guided by the simulator so far. */
const searchWeights = await stage("simulator", async (workshop) => {
  const { random } = workshop;
  const sets = folds.map((fold) => ({
    fold,
    exercises: [...fold.unseen, ...patternLessons(30, random).map(exerciseOf)],
  }));
  let [weights, samples]: [Weights, Sample[]] = [new Map(), []];
  const round = async (plays: number): Promise<Judged[]> => {
    await using simulator = weights.size > 0 ? await compileSimulator(weights, runtime) : undefined;
    const rehearsals = [];
    for (const { fold, exercises } of sets)
      rehearsals.push(await rehearse(fold, exercises, { plays, random, guide: simulator?.gains }));
    samples = samples.concat(...rehearsals.map((each) => each.samples));
    return rehearsals.flatMap(({ judged }) => judged);
  };
  for (const plays of SIMULATOR_ROUNDS) {
    await round(plays);
    weights = await teachSimulator(new Map(), samples, { steps: 2000, rate: 5e-3, decay: 0.1 }, workshop);
  }
  const greedy: Judged[] = [];
  for (const { fold, exercises } of sets) greedy.push(...(await judgeGreedy(fold, exercises)));
  return calibrate(calibrate(weights, "search", await round(DEFAULT_PLAYS)), "greedy", greedy);
});

const final = await stage("final", (workshop) => tuneOnCarb(dev, workshop));
await writeExtractor(out, { kind: "open", encoder: DEBERTA, weights: new Map([...final, ...searchWeights]) });

const simulator = await compileSimulator(searchWeights, runtime);
const gold = dev.flatMap(({ tuples }) => tuples);
for (const plays of [0, DEFAULT_PLAYS]) {
  const listed: (CarbTuple & { chosen: boolean })[] = [];
  for (const fold of folds) {
    const inputs = fold.unseen.map(({ sentence }) => ({ text: sentence }));
    const found = await extract({ ...fold, simulator, weights: searchWeights }, inputs, plays);
    for (const [index, { text }] of inputs.entries()) {
      listed.push(...found[index]!.map((each) => ({ ...toCarb(text, each, each.confidence), chosen: each.chosen })));
    }
  }
  console.log(
    `CaRB dev by folds, ${plays} plays:`,
    summarise(
      gold,
      listed.filter(({ chosen }) => chosen),
      listed,
    ),
  );
}
