// Trains a project's labelled predictor, and decides how far to trust it and where its threshold lies.
import type { LabelledSentence, LabelSet } from "../../../shared/labelled.ts";
import type { Progress } from "../../../shared/progress.ts";
import { isDecided } from "../../../shared/training.ts";
import {
  CEILING,
  type LabelledExtractor,
  starterVectors,
  THRESHOLD,
  TRUST,
  VECTORS,
} from "../../extraction/labelled/experts.ts";
import { readWords, VECTOR_WIDTH } from "../../extraction/labelled/network.ts";
import type { LabelledPredictor } from "../../extraction/labelled/predictor.ts";
import { VERIFIER } from "../../extraction/labelled/verifier.ts";
import { ADAPTER_LAYOUTS, paddedWords, type WordFeatures } from "../../extraction/word-features.ts";
import type { Runtime } from "../../nn/program.ts";
import type { Random } from "../../nn/random.ts";
import type { Tensor } from "../../nn/value.ts";
import type { Weights } from "../../nn/weights.ts";
import { type Course, sampleOf, type Subject, teach } from "../course.ts";
import { labelLessonsOf, withGuesses } from "./corrections.ts";
import { exampleLessons } from "./examples.ts";
import { labelFeeds, type LabelLesson, labelLoss, type Rows, type Silence } from "./lessons.ts";
import { fitThreshold } from "./measure.ts";
import { variantsAmong } from "./variants.ts";

interface Tier {
  /** The latest decisions that are taken, beside as many earlier ones. */
  readonly latest: number;
  /** Without the sentences that are kept for the threshold, then with them. */
  readonly courses: readonly [Course, Course];
  /** The verifier improves even a well-taught label, but halves the speed. */
  readonly ceiling: number;
}

const QUICK: Course = { epochs: 8, maxSteps: 100, rate: 1e-3, decay: 0.5, batchWords: 400, adapters: false };
const THOROUGH: Course = { epochs: 12, maxSteps: 1300, rate: 7e-4, decay: 0.1, batchWords: 260, adapters: true };
const TIERS: Record<"quick" | "thorough", Tier> = {
  quick: { latest: 320, ceiling: 1, courses: [QUICK, { ...QUICK, epochs: 4, maxSteps: 50, rate: 5e-4 }] },
  thorough: { latest: 5000, ceiling: 0.4, courses: [THOROUGH, { ...THOROUGH, epochs: 2, maxSteps: 400, rate: 3e-4 }] },
};

/** Synthetic examples first move only their labels' vectors, so that the network keeps more of what it knows. */
const PRIMING: Course = { ...QUICK, epochs: 5, rate: 0.02, decay: 0.05, fixed: /^(?!labels\.)/ };

const MIN_BATCHES = 8;
const [MAX_MENTIONS, MIN_SLOTS, SPARE_SLOTS] = [24, 9, 3];
/** People mark the mentions that they need, so another span may still be one. */
const REVIEWED: Silence = { mention: 0.4, label: 1, span: 1, rest: 1 };
const UNREVIEWED: Silence = { mention: 0, label: 0, span: 0, rest: 0 };
/** The threshold is set on a fifth of the reviewed sentences, within these bounds. */
const [MIN_KEPT, MAX_KEPT] = [10, 60];

/** Trust grows with a label's accepted and rejected triplets, and would be full at this many. */
const TRUSTED_COUNT = 100;
/** From this trust on, the verifier's say is not worth its time, and the trust is full. */
const NEARLY_FULL = 0.8;

export interface LabelTuning {
  readonly extractor: LabelledExtractor;
  readonly labelSet: LabelSet;
  readonly examples?: readonly LabelledSentence[];
  /** Of another encoder than the starter's, for which the predictor starts from nothing. */
  readonly features?: WordFeatures;
  readonly thorough: boolean;
  readonly compile: (weights: Weights) => Promise<LabelledPredictor & AsyncDisposable>;
  readonly runtime: Runtime;
  readonly random: Random;
  readonly onProgress: (progress: Progress) => void;
}

/** Few lessons go in smaller batches, or an epoch would be a single step. */
function sized(course: Course, lessons: readonly LabelLesson[]): Course {
  const words = lessons.reduce((sum, { piece }) => sum + paddedWords([piece]), 0);
  return { ...course, batchWords: Math.min(course.batchWords, words / MIN_BATCHES) };
}

/** A predictor that starts from nothing earns its trust more slowly. */
function trustOf(lessons: readonly LabelLesson[], { labels, types }: Rows, isFresh: boolean): Tensor {
  const tally = (counted: (lesson: LabelLesson) => number): number =>
    lessons.reduce((sum, lesson) => sum + counted(lesson), 0);
  const under = (label: string, links: LabelLesson["right"]): number =>
    links.filter((link) => link.label === label).length;
  const counts = [
    ...labels.map((label) =>
      tally(({ right, wrong, worth = 1 }) => worth * (under(label, right) + under(label, wrong))),
    ),
    ...types.map((type) => tally(({ mentions }) => mentions.filter((mention) => mention.type === type).length)),
  ];
  return {
    shape: [counts.length],
    data: Float32Array.from(counts, (count) => {
      const trust = (count / TRUSTED_COUNT) ** (isFresh ? 1 : 0.5);
      return trust < NEARLY_FULL ? trust : 1;
    }),
  };
}

function subjectFor(rows: Rows): Subject<LabelLesson> {
  const slotsFor = (batch: readonly LabelLesson[]): number =>
    Math.max(MIN_SLOTS, ...batch.map(({ mentions, guesses }) => mentions.length + (guesses ? 0 : SPARE_SLOTS)));
  return {
    adapters: ADAPTER_LAYOUTS.labelled,
    loss(parameter, features, dropout) {
      const vectors = parameter(VECTORS, [rows.labels.length + rows.types.length, VECTOR_WIDTH], { deviation: 0.5 });
      return labelLoss(parameter, readWords(parameter, dropout(features)), vectors);
    },
    batch(batch) {
      const pieces = batch.map(({ piece }) => piece);
      const words = paddedWords(pieces);
      return { pieces, feeds: labelFeeds(batch, rows, words, Math.min(words ** 2, slotsFor(batch))) };
    },
  };
}

/** `sentences` come latest first. */
export async function fineTuneLabelled(
  sentences: readonly LabelledSentence[],
  tuning: LabelTuning,
): Promise<{ weights: Weights; trainedSentences: number }> {
  const { extractor, labelSet, runtime, random, onProgress } = tuning;
  const { latest, courses, ceiling } = TIERS[tuning.thorough ? "thorough" : "quick"];
  const rows = { labels: labelSet.labels.map(({ name }) => name), types: labelSet.types.map(({ name }) => name) };
  const decided = sentences.filter(isDecided);
  const sample = sampleOf([...decided.entries()], latest, random);
  const fifth = Math.min(Math.floor(sample.filter(([, { complete }]) => complete).length / 5), MAX_KEPT);
  const kept = new Set(sample.filter(([, { complete }]) => complete).slice(0, fifth < MIN_KEPT ? 0 : fifth));

  onProgress({ stage: "Reading the sentences", fraction: 0 });
  // A label may have been added after a sentence was reviewed, so silence counts only since the label's first use.
  const firstUse = new Map(
    decided.flatMap(({ accepted, rejected }, age) => [...accepted, ...rejected].map(({ label }) => [label, age])),
  );
  const symmetric = new Set(labelSet.labels.filter((label) => label.symmetric).map(({ name }) => name));
  const rules = { maxMentions: MAX_MENTIONS, isSymmetric: (label: string) => symmetric.has(label) };
  const lessonsOf = (entries: Iterable<[number, LabelledSentence]>): LabelLesson[] =>
    [...entries].flatMap(([age, sentence]) => {
      const silence = sentence.complete ? REVIEWED : UNREVIEWED;
      const unasked = rows.labels.filter((label) => age > (firstUse.get(label) ?? -1));
      return labelLessonsOf(sentence, { ...rules, silence }).map((lesson) => ({ ...lesson, unasked }));
    });
  const starter = { predictor: extractor.starter, vectors: await starterVectors(extractor.starter, labelSet) };
  const synthetic = exampleLessons(tuning.examples ?? [], decided, rules, random);
  const first = [
    ...synthetic,
    ...lessonsOf(sample.filter((entry) => entry[1].complete && !kept.has(entry))),
    ...(await withGuesses(
      starter,
      lessonsOf(sample.filter(([, { complete }]) => !complete)),
      rows.labels.length,
      MIN_SLOTS,
    )),
  ];

  const workshop = { features: tuning.features ?? extractor.starter.features, runtime, random };
  const study = async (
    weights: Weights,
    lessons: readonly LabelLesson[],
    course: Course,
    from: number,
    to: number,
  ): Promise<Weights> => {
    const subject = { ...subjectFor(rows), vary: variantsAmong(lessons, random) };
    const taught = await teach(subject, weights, lessons, sized(course, lessons), workshop, (done) =>
      onProgress({ stage: "Learning from your corrections", fraction: from + (to - from) * done }),
    );
    return new Map([
      ...taught,
      [CEILING, { shape: [1], data: Float32Array.of(ceiling) }],
      [TRUST, trustOf(lessons, rows, tuning.features !== undefined)],
    ]);
  };
  const inherited = extractor.starter.weights
    .entries()
    .filter(([name]) => !name.startsWith(VERIFIER) && !name.startsWith("gloss"));
  const start = new Map(tuning.features ? [] : [...inherited, [VECTORS, starter.vectors]]);
  const primed = synthetic.length > 0 && !tuning.features ? await study(start, synthetic, PRIMING, 0.05, 0.2) : start;
  // Examples alone are too plain to be studied for long.
  const course = decided.length > 0 ? courses[0] : { ...courses[0], epochs: 4, rate: courses[0].rate / 2 };
  const halfway = await study(primed, first, course, 0.2, 0.65);
  if (kept.size === 0) return { weights: halfway, trainedSentences: sample.length };

  onProgress({ stage: "Setting the threshold", fraction: 0.65 });
  await using predictor = await tuning.compile(halfway);
  const threshold = await fitThreshold(
    { ...extractor, learned: { predictor, labelSet } },
    labelSet,
    Array.from(kept, ([, sentence]) => sentence),
  );
  const weights = await study(halfway, [...first, ...lessonsOf(kept)], courses[1], 0.75, 1);
  return {
    weights: new Map([...weights, [THRESHOLD, { shape: [1], data: Float32Array.of(threshold) }]]),
    trainedSentences: sample.length,
  };
}
