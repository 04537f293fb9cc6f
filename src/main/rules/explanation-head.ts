// ExpBERT (Murty and others, 2020): the verifier reads each explanation, filled with a pair, against the sentence.
// Its states, side by side, feed a linear classifier.
import type { Question } from "../extraction/labelled/verifier.ts";
import { claimOf } from "../extraction/labelled/wording.ts";
import { add, matmul, scale } from "../nn/arithmetic.ts";
import { logisticLoss } from "../nn/layers.ts";
import { Program, type Runtime } from "../nn/program.ts";
import { type Random, oneOf } from "../nn/random.ts";
import { train } from "../nn/trainer.ts";
import { input, type Tensor, type Value } from "../nn/value.ts";
import { frozen, type Parameter, type Weights } from "../nn/weights.ts";

// The settings were chosen on the dev split of the Disease set. Between these bounds, there is a step for each lesson.
const [MIN_STEPS, MAX_STEPS, BATCH] = [150, 1200, 64];
const [RATE, DECAY] = [0.02, 1];
/** Before training, the logit is this much of the mean verdict. */
const VERDICT_WEIGHT = 0.3;

/** A sentence and a pair in it, all as words. */
export type PairInSentence = Readonly<Record<"words" | "head" | "tail", readonly string[]>>;

/** What the verifier read in a pair: an array for each explanation. */
export type Readings = readonly Float32Array[];

/** `templates` are over [X] and [Y]. */
export function questionAbout({ words, head, tail }: PairInSentence, templates: readonly string[]): Question {
  return { words, claims: templates.map((template) => claimOf({ name: template, template }, head, tail)) };
}

function stacked(pairs: readonly Readings[]): Tensor {
  const [count, width] = [pairs[0]!.length, pairs[0]![0]!.length];
  const data = new Float32Array(pairs.length * count * width);
  for (const [row, reading] of pairs.flat().entries()) data.set(reading, row * width);
  return { shape: [pairs.length, count * width], data };
}

/** [pairs, 1]. It is a mean over the explanations, so that one rate of learning suits any number of them. */
function logitsGraph(parameter: Parameter, { length: count, 0: first }: Readings): Value {
  const size = count * first!.length;
  const total = matmul(input("readings", ["pairs", size]), parameter("weight", [size, 1]));
  return add(scale(total, 1 / count), parameter("bias", [1]));
}

export async function teachHead(
  lessons: readonly { readonly readings: Readings; readonly holds: boolean }[],
  runtime: Runtime,
  random: Random,
): Promise<Weights> {
  const { readings: model } = lessons[0]!;
  const start = stacked([model]).data.map((_, at) => (at % model[0]!.length === 0 ? VERDICT_WEIGHT : 0));
  return train({
    runtime,
    random,
    steps: Math.max(MIN_STEPS, Math.min(MAX_STEPS, lessons.length)),
    rate: RATE,
    decay: DECAY,
    weights: new Map([["weight", { shape: [start.length, 1], data: start }]]),
    loss: (parameter) => logisticLoss(logitsGraph(parameter, model), input("holds", ["pairs", 1]), input("share", [1])),
    batch() {
      const batch = Array.from({ length: BATCH }, () => oneOf(lessons, random));
      return {
        readings: stacked(batch.map(({ readings }) => readings)),
        holds: { shape: [BATCH, 1], data: Float32Array.from(batch, ({ holds }) => Number(holds)) },
        share: { shape: [1], data: Float32Array.of(1 / BATCH) },
      };
    },
  });
}

/** For each of at least one pair, the log-odds that the label holds. */
export async function headLogits(head: Weights, pairs: readonly Readings[], runtime: Runtime): Promise<number[]> {
  await using program = await Program.compile({ logits: logitsGraph(frozen(head), pairs[0]!) }, runtime);
  return [...(await program.run({ readings: stacked(pairs) })).logits.data];
}
