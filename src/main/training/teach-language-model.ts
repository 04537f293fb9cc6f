// Trains low-rank adapters for a language model.
import { causalGraph, type Llama } from "../models/llama.ts";
import { lowRank } from "../models/low-rank.ts";
import { multiply, sum } from "../nn/arithmetic.ts";
import { pick } from "../nn/indexing.ts";
import { MASKED } from "../nn/layers.ts";
import { reshape } from "../nn/layout.ts";
import type { Feeds } from "../nn/program.ts";
import { train, type Training } from "../nn/trainer.ts";
import { input } from "../nn/value.ts";
import type { Weights } from "../nn/weights.ts";

/** A text in parts. The model learns to write those that are taught, and only reads the others. */
export type TextLesson = readonly { readonly tokens: readonly number[]; readonly taught: boolean }[];

export interface TextCourse extends Pick<Training, "weights" | "rate" | "random" | "runtime" | "onStep"> {
  readonly rank: number;
  /** The share of the layers, from the bottom, that have no adapters and need no gradient. */
  readonly bare: number;
}

function feedsOf({ config }: Llama, lessons: readonly TextLesson[]): Feeds {
  const texts = lessons.map((parts) =>
    parts.flatMap(({ tokens, taught }) => tokens.map((token) => ({ token, taught }))),
  );
  const length = Math.max(...texts.map((text) => text.length)) - 1;
  const shape = [texts.length, length];
  const ids = new Int32Array(texts.length * length).map(
    (_, at) => texts[Math.floor(at / length)]![at % length]?.token ?? 0,
  );
  const read = texts.flatMap((text, row) =>
    text.slice(1).flatMap(({ token, taught }, at) => (taught ? [{ token, index: row * length + at }] : [])),
  );
  const group = config.num_attention_heads / config.num_key_value_heads;
  const mask = new Float32Array(group * length ** 2).map((_, at) => (at % length > at / length / group ? MASKED : 0));
  return {
    ids: { shape, data: ids },
    positions: { shape, data: new BigInt64Array(ids.length).map((_, at) => BigInt(at % length)) },
    mask: { shape: [group * length, length], data: mask },
    read: { shape: [read.length], data: Int32Array.from(read, ({ index }) => index) },
    targets: { shape: [read.length, 1], data: Int32Array.from(read, ({ token }) => token) },
    share: { shape: [1], data: Float32Array.of(-1 / read.length) },
  };
}

/** Each batch is one step, and is padded to its longest lesson. The loss is the mean over the taught tokens. */
export async function teachLanguageModel(
  llama: Llama,
  batches: readonly (readonly TextLesson[])[],
  { rank, bare, ...training }: TextCourse,
): Promise<Weights> {
  const isAdapted = (name: string): boolean =>
    Number(/^model\.layers\.(\d+)\./.exec(name)?.[1]) >= bare * llama.config.num_hidden_layers;
  return train({
    ...training,
    steps: batches.length,
    decay: 0,
    folder: llama.folder,
    loss(parameter) {
      const logProbs = causalGraph(llama, (name, outputs, inputs) =>
        isAdapted(name) ? lowRank(parameter, name, outputs, inputs, rank) : undefined,
      );
      const total = sum(pick(logProbs, input("targets", ["read", 1], "int32")));
      return multiply(reshape(total, [1]), input("share", [1]));
    },
    batch: (step) => feedsOf(llama, batches[step]!),
  });
}
