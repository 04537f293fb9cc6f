// The open starter's encoder beside the same layers in PyTorch transformers.
import { BATCH_WORDS } from "../../src/main/extraction/extractor.ts";
import { batchesByLength, type Piece, splitPieces } from "../../src/main/extraction/pieces.ts";
import { PSEUDO_WORDS, type WordFeatures } from "../../src/main/extraction/word-features.ts";
import type { Encoder } from "../../src/main/models/encoder.ts";
import { lsoieSentences } from "../sentences.ts";
import { printTable } from "../table.ts";
import { startPython } from "./python.ts";
import { inRounds, race, ratioOf, type Rival, speedOf, sumOf } from "./rounds.ts";
import type { Setting } from "./setting.ts";

const [WARM_UP, TIMED] = [128, 600];

/** Multiplications and additions in the weight matrices and in attention. Padding and relative positions count for nothing. */
function operationsOf({ checkpoint: { config }, tokenize }: Encoder, { words }: Piece): number {
  const { hidden_size: width, intermediate_size: inner, num_hidden_layers: layers } = config;
  const tokens = tokenize(words).ids.length;
  return 2 * layers * tokens * width * (4 * width + 2 * inner + 2 * tokens);
}

/** The last layer's states, which end each word's features. */
async function lastStates(features: WordFeatures, piece: Piece): Promise<number[]> {
  const { shape, data } = await features.of([piece]);
  const ends = piece.words.map((_, word) => (PSEUDO_WORDS + word + 1) * shape[2]!);
  return ends.flatMap((end) => [...data.subarray(end - features.encoder.width, end)]);
}

function cosine(one: readonly number[], other: readonly number[]): number {
  const dot = (a: readonly number[], b: readonly number[]): number => sumOf(a.map((each, at) => each * b[at]!));
  return dot(one, other) / Math.sqrt(dot(one, one) * dot(other, other));
}

/** Returns the operations a second that our encoder reached. */
export async function compareEncoders(setting: Setting, features: WordFeatures): Promise<number> {
  const { encoder } = features;
  const layers = encoder.checkpoint.config.num_hidden_layers;
  const pieces = lsoieSentences(setting.data, "wiki")
    .slice(0, WARM_UP + TIMED)
    .flatMap(splitPieces);
  const warmUp = pieces.slice(0, Math.min(setting.sentences, WARM_UP));
  const timed = pieces.slice(WARM_UP, WARM_UP + setting.sentences);
  const tokensOf = (some: readonly Piece[]): unknown[] => some.map(({ words }) => encoder.tokenize(words));

  const ours: Rival<Piece[]> = {
    name: "Tercet",
    pids: () => [process.pid],
    async perform(some) {
      for (const batch of batchesByLength(some, (piece) => piece, BATCH_WORDS)) await features.of(batch);
    },
  };
  await ours.perform(warmUp);
  await using python = startPython(setting, "torch_encoder.py", encoder.folder, layers);
  const batchSizes = await python.call<Record<string, number>>({ warmUp: tokensOf(warmUp) });
  const theirs = Object.entries(batchSizes).map(([precision, size]): Rival<Piece[]> => ({
    name: `PyTorch, ${precision}, batches of ${size}`,
    pids: () => python.pids,
    perform: (some) => python.call<number>({ time: tokensOf(some), precision }),
  }));

  const timings = await race([ours, ...theirs], inRounds(timed));
  const states = [
    await lastStates(features, warmUp[0]!),
    ...(await Array.fromAsync(Object.keys(batchSizes), (precision) =>
      python.call<number[]>({ states: tokensOf(warmUp)[0], precision }),
    )),
  ];
  printTable(
    `The encoder's ${layers} layers, on ${timed.length} sentences of LSOIE Wikipedia`,
    timings.map((timing, index) => ({
      Encoder: timing.name,
      ...speedOf(timing, timed.length),
      "Tercet's speed over it": ratioOf(timings[0]!, timing),
      "Cosine to float32": cosine(states[index]!, states[1]!).toFixed(4),
    })),
  );
  return sumOf(timed.map((piece) => operationsOf(encoder, piece))) / sumOf(timings[0]!.seconds);
}
