// Trains a network that reads word features, and on request the encoder's adapters, on lessons.
import { batchesByLength, type Piece } from "../extraction/pieces.ts";
import {
  adaptersFrom,
  featureFeeds,
  featureGraph,
  featureWidth,
  paddedWords,
  type WordFeatures,
} from "../extraction/word-features.ts";
import type { AdapterLayout } from "../models/encoder.ts";
import { multiply } from "../nn/arithmetic.ts";
import type { Feeds, Runtime } from "../nn/program.ts";
import { type Random, shuffled } from "../nn/random.ts";
import { train } from "../nn/trainer.ts";
import { fixedSize, input, type Value } from "../nn/value.ts";
import { frozen, type Parameter, type Weights } from "../nn/weights.ts";

const DROPOUT = 0.15;
/** Dropout masks are cut from one long one, at a random place. It is twice the largest mask. */
const MASK_POOL = 1 << 21;
/** Lessons are batched by length within random groups of this size, so that batches differ between epochs. */
const SHUFFLE_GROUP = 256;

export interface Course {
  readonly epochs: number;
  readonly rate: number;
  readonly decay: number;
  /** With dropout, at most 900, for the sake of its masks. */
  readonly batchWords: number;
  /** Also train low-rank adapters in the encoder, which then runs at every step. */
  readonly adapters: boolean;
  /** The names of weights to leave as they are. */
  readonly fixed?: RegExp;
  /** Ends the course early, however many lessons there are. */
  readonly maxSteps?: number;
}

/** What every kind of training needs. */
export interface Workshop {
  readonly features: WordFeatures;
  readonly runtime: Runtime;
  readonly random: Random;
}

/** What is taught. */
export interface Subject<Lesson> {
  readonly adapters: AdapterLayout;
  loss(parameter: Parameter, features: Value, dropout: (x: Value) => Value): Value;
  /** Changes a lesson for one epoch. It serves only where the encoder runs at every step anyway. */
  readonly vary?: (lesson: Lesson) => Lesson;
  /** The pieces whose features the loss reads, and its other inputs. */
  batch(lessons: readonly Lesson[]): { pieces: readonly Piece[]; feeds: Feeds };
}

export function batchesOf<Lesson extends { piece: Piece }>(
  lessons: readonly Lesson[],
  { epochs, batchWords, maxSteps = Infinity }: Pick<Course, "epochs" | "batchWords" | "maxSteps">,
  random: Random,
  vary: (lesson: Lesson) => Lesson = (lesson) => lesson,
): Lesson[][] {
  const batches: Lesson[][] = [];
  for (let epoch = 0; epoch < epochs && batches.length < maxSteps; epoch++) {
    const groups = Map.groupBy(shuffled(lessons, random).map(vary), (_, index) => Math.floor(index / SHUFFLE_GROUP));
    const cut = [...groups.values()].flatMap((group) => batchesByLength(group, ({ piece }) => piece, batchWords));
    batches.push(...shuffled(cut, random).slice(0, maxSteps - batches.length));
  }
  return batches;
}

export async function teach<Lesson extends { piece: Piece }>(
  subject: Subject<Lesson>,
  weights: Weights,
  lessons: readonly Lesson[],
  course: Course,
  { features, runtime, random }: Workshop,
  onStep?: (fraction: number, loss: number) => void,
): Promise<Weights> {
  const batches = batchesOf(lessons, course, random, course.adapters ? subject.vary : undefined);
  const { encoder } = features;
  const maskPool = new Float32Array(MASK_POOL).map(() => (random() < DROPOUT ? 0 : 1 / (1 - DROPOUT)));
  const maskWidths: number[] = [];
  const dropout = (x: Value): Value => multiply(x, input(`dropout${maskWidths.push(fixedSize(x, -1)) - 1}`, x.shape));
  const maskFeeds = (pieces: readonly Piece[]): Feeds => {
    const masks = maskWidths.map((width, index) => {
      const [shape, start] = [
        [pieces.length, paddedWords(pieces), width],
        Math.floor((random() * MASK_POOL) / 2),
      ] as const;
      return [
        `dropout${index}`,
        { shape, data: maskPool.subarray(start, start + shape[0] * shape[1] * width) },
      ] as const;
    });
    return Object.fromEntries(masks);
  };

  return train({
    weights,
    runtime,
    random,
    steps: batches.length,
    rate: course.rate,
    decay: course.decay,
    folder: encoder.folder,
    loss(trained) {
      const parameter: Parameter = (name, ...rest) =>
        (course.fixed?.test(name) ? frozen(weights) : trained)(name, ...rest);
      const words = course.adapters
        ? featureGraph(encoder, adaptersFrom(parameter, subject.adapters))
        : input("features", ["batch", "words", featureWidth(encoder)]);
      return subject.loss(parameter, words, dropout);
    },
    async batch(step) {
      const { pieces, feeds } = subject.batch(batches[step]!);
      const words = course.adapters ? featureFeeds(encoder, pieces) : { features: await features.of(pieces) };
      return { ...words, ...maskFeeds(pieces), ...feeds };
    },
    onStep: (step, loss) => onStep?.(step / batches.length, loss),
  });
}

/** The first `count` items, which are the latest decisions, and as many of the others, in random order. */
export function sampleOf<Item>(items: readonly Item[], count: number, random: Random): Item[] {
  return shuffled([...items.slice(0, count), ...shuffled(items.slice(count), random).slice(0, count)], random);
}
