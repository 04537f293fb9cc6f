// Judges whether an example states its label. It is a small network on MiniLM, which plays no part in filtering. It
// trains on a set's real sentences, and names the label of a pair or says that the pair is reversed.
import { pieceToComplete, wordsUnder } from "../../src/main/extraction/pieces.ts";
import { featureWidth, paddedWords, PSEUDO_WORDS, WordFeatures } from "../../src/main/extraction/word-features.ts";
import { MINILM } from "../../src/main/models/catalog.ts";
import { defaultModelsDir, ensureModel } from "../../src/main/models/download.ts";
import { loadEncoder } from "../../src/main/models/encoder.ts";
import { gelu, logSoftmax } from "../../src/main/nn/activations.ts";
import { matmul, scale, sum } from "../../src/main/nn/arithmetic.ts";
import { pick } from "../../src/main/nn/indexing.ts";
import { dense } from "../../src/main/nn/layers.ts";
import { reshape } from "../../src/main/nn/layout.ts";
import { type Feeds, Program, type Runtime } from "../../src/main/nn/program.ts";
import { seededRandom, shuffled } from "../../src/main/nn/random.ts";
import { train } from "../../src/main/nn/trainer.ts";
import { input, type Value } from "../../src/main/nn/value.ts";
import { frozen, type Parameter } from "../../src/main/nn/weights.ts";
import type { Shown } from "../../src/shared/example.ts";
import type { LabelledSentence } from "../../src/shared/labelled.ts";
import { mean } from "../labels/zero-shot-scores.ts";
import type { LabelledSet } from "./sets.ts";

const [STEPS, BATCH, HIDDEN] = [400, 32, 128];
/** The head, the tail, the words between them, and the whole sentence. */
const POOLS = 4;
const SYMMETRIC = new Set(["spouse"]);

async function feedsOf(features: WordFeatures, pairs: readonly Shown[]): Promise<Feeds> {
  const pieces = pairs.map(({ text, head, tail }) => pieceToComplete(text, [head, tail]));
  const words = paddedWords(pieces);
  const pools = new Float32Array(pairs.length * POOLS * words);
  for (const [row, piece] of pieces.entries()) {
    const [head, tail] = [wordsUnder(piece.spans, pairs[row]!.head), wordsUnder(piece.spans, pairs[row]!.tail)];
    const between = [Math.min(head[1], tail[1]), Math.max(head[0], tail[0])];
    for (const [pool, [start = 0, end = 0]] of [head, tail, between, [0, piece.words.length]].entries()) {
      const first = (row * POOLS + pool) * words + PSEUDO_WORDS;
      pools.fill(1 / (end - start), first + start, first + end);
    }
  }
  return { features: await features.of(pieces), pools: { shape: [pairs.length, POOLS, words], data: pools } };
}

function classes(parameter: Parameter, width: number, count: number): Value {
  const pooled = matmul(input("pools", ["batch", POOLS, "words"]), input("features", ["batch", "words", width]));
  const hidden = gelu(dense(parameter, "hidden", reshape(pooled, ["batch", POOLS * width]), HIDDEN));
  return logSoftmax(dense(parameter, "classes", hidden, count));
}

export const pairsOf = (sentences: readonly LabelledSentence[]): Shown[] =>
  sentences.flatMap(({ text, accepted }) => accepted.map((triplet) => ({ ...triplet, text })));

/** Gives a function for the share of examples that the judge agrees with. */
export async function trainJudge(
  { labelSet, spare }: LabelledSet,
  runtime: Runtime,
): Promise<(pairs: readonly Shown[]) => Promise<number>> {
  const random = seededRandom(1);
  const encoder = await loadEncoder(await ensureModel(MINILM, { modelsDir: defaultModelsDir(), fetch }));
  const features = await WordFeatures.load(encoder, { kind: "open", weights: new Map() }, runtime, 1e9);
  const width = featureWidth(encoder);
  const labels = labelSet.labels.map((label) => label.name);
  const lessons = pairsOf(spare).flatMap((pair) => {
    const own = labels.indexOf(pair.label);
    const reversed = {
      ...pair,
      head: pair.tail,
      tail: pair.head,
      target: SYMMETRIC.has(pair.label) ? own : labels.length,
    };
    return [{ ...pair, target: own }, ...(random() < 0.25 ? [reversed] : [])];
  });
  const weights = await train({
    weights: new Map(),
    steps: STEPS,
    rate: 1e-3,
    decay: 0.1,
    random,
    runtime,
    loss: (parameter) =>
      scale(
        reshape(sum(pick(classes(parameter, width, labels.length + 1), input("targets", ["batch", 1], "int32"))), [1]),
        -1 / BATCH,
      ),
    async batch() {
      const batch = shuffled(lessons, random).slice(0, BATCH);
      return {
        ...(await feedsOf(features, batch)),
        targets: { shape: [BATCH, 1], data: Int32Array.from(batch, ({ target }) => target) },
      };
    },
  });
  const judge = await Program.compile({ scores: classes(frozen(weights), width, labels.length + 1) }, runtime);
  return async (pairs) => {
    const { scores } = await judge.run(await feedsOf(features, pairs));
    return mean(
      pairs.map(({ label }, row) => {
        const own = scores.data.subarray(row * (labels.length + 1), (row + 1) * (labels.length + 1));
        return Number(labels[own.indexOf(Math.max(...own))] === label);
      }),
    );
  };
}
