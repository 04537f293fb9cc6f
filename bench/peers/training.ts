// An epoch of the open predictor, on cached features, beside the same network in PyTorch.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Piece } from "../../src/main/extraction/pieces.ts";
import { readPieces, scoreActions } from "../../src/main/extraction/predictor-network.ts";
import { ADAPTER_LAYOUTS, featureWidth, type WordFeatures } from "../../src/main/extraction/word-features.ts";
import { toSafetensors } from "../../src/main/models/safetensors.ts";
import { type Feeds, Program } from "../../src/main/nn/program.ts";
import { seededRandom } from "../../src/main/nn/random.ts";
import { input, type Tensor } from "../../src/main/nn/value.ts";
import { frozen, type Weights } from "../../src/main/nn/weights.ts";
import { type Course, type Subject, teach } from "../../src/main/training/course.ts";
import { type Lesson, lessonFeeds, lessonLoss } from "../../src/main/training/lessons.ts";
import { readCarb } from "../starter/data.ts";
import { printTable } from "../table.ts";
import { startPython } from "./python.ts";
import { race, ratioOf, type Rival, ROUNDS, speedOf, sumOf } from "./rounds.ts";
import type { Setting } from "./setting.ts";

const COURSE: Course = { epochs: 1, rate: 1e-3, decay: 0.05, batchWords: 480, adapters: false };
const LOSS_TOLERANCE = 1e-3;

const loss: Subject<Lesson>["loss"] = (parameter, words, dropout) =>
  lessonLoss(scoreActions(parameter, readPieces(parameter, words, dropout)));

interface Epoch {
  readonly weights: Weights;
  readonly batches: readonly { pieces: Piece[]; feeds: Feeds }[];
  /** From the first batch on, so without compiling. */
  readonly seconds: number;
}

/** Its batches are the same every time. */
async function epoch(
  lessons: readonly Lesson[],
  start: Weights,
  features: WordFeatures,
  threads: number,
): Promise<Epoch> {
  const workshop = { features, runtime: { threads }, random: seededRandom(1) };
  const random = seededRandom(2);
  const batches: Epoch["batches"][number][] = [];
  let started: number | undefined;
  const subject: Subject<Lesson> = {
    adapters: ADAPTER_LAYOUTS.open,
    loss,
    batch(some) {
      started ??= performance.now();
      batches.push({ pieces: some.map(({ piece }) => piece), feeds: lessonFeeds(some, random) });
      return batches.at(-1)!;
    },
  };
  const weights = await teach(subject, start, lessons, COURSE, workshop);
  return { weights, batches, seconds: (performance.now() - started!) / 1000 };
}

/** As one file's tensors, each named by its step. */
function flattened(batches: readonly Feeds[]): Weights {
  const entries = batches.flatMap((feeds, step) =>
    Object.entries(feeds).map(([name, { shape, data }]): [string, Tensor] => [
      `${step}.${name}`,
      { shape, data: new Float32Array(data as ArrayLike<number>) },
    ]),
  );
  return new Map(entries);
}

export async function compareTraining(setting: Setting, features: WordFeatures): Promise<void> {
  const { data, scratch, threads, sentences } = setting;
  const lessons = readCarb(join(data, "carb", "dev.tsv"))
    .slice(0, sentences)
    .map(({ piece, aligned }) => ({ piece, triplets: aligned }));
  // The warm-up fills the cache of features, and gives both sides their weights and batches.
  const { weights, batches } = await epoch(lessons, new Map(), features, threads);
  const feeds = await Array.fromAsync(batches, async (batch) => ({
    ...batch.feeds,
    features: await features.of(batch.pieces),
  }));
  const [weightsFile, batchesFile] = [join(scratch, "weights.safetensors"), join(scratch, "batches.safetensors")];
  await writeFile(weightsFile, toSafetensors(weights, {}));
  await writeFile(batchesFile, toSafetensors(flattened(feeds), {}));

  const words = input("features", ["batch", "words", featureWidth(features.encoder)]);
  await using program = await Program.compile({ loss: loss(frozen(weights), words, (x) => x) }, { threads });
  await using python = startPython(setting, "torch_predictor.py", weightsFile);
  const checks = [
    {
      parameters: sumOf(Array.from(weights.values(), (weight) => weight.data.length)),
      loss: (await program.run(feeds[0]!)).loss.data[0]!,
    },
    await python.call<{ parameters: number; loss: number }>({ check: batchesFile }),
  ] as const;
  if (checks[0].parameters !== checks[1].parameters || !(Math.abs(checks[0].loss - checks[1].loss) < LOSS_TOLERANCE)) {
    throw new Error(`torch_predictor.py is not the same network as ours: ${JSON.stringify(checks)}`);
  }

  const ours: Rival<unknown> = {
    name: "Tercet",
    pids: () => [process.pid],
    perform: async () => (await epoch(lessons, weights, features, threads)).seconds,
  };
  const theirs: Rival<unknown> = {
    name: "PyTorch",
    pids: () => python.pids,
    perform: () => python.call<number>({ epoch: batchesFile, rate: COURSE.rate, decay: COURSE.decay }),
  };
  await theirs.perform(undefined);
  const timings = await race([ours, theirs], Array.from({ length: ROUNDS }));
  printTable(
    `A training epoch: ${lessons.length} sentences of CaRB dev in ${batches.length} batches, mean of ${ROUNDS}`,
    timings.map((timing, index) => ({
      Trainer: timing.name,
      Seconds: (sumOf(timing.seconds) / ROUNDS).toFixed(2),
      ...speedOf(timing, ROUNDS * lessons.length),
      "Tercet's speed over it": ratioOf(timings[0]!, timing),
      Parameters: checks[index]!.parameters,
      "Loss on one batch": checks[index]!.loss.toFixed(5),
    })),
  );
}
