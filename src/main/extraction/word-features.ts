// What the predictor reads: for each word, the encoder's states at its first token, from three depths.
import { LRUCache } from "lru-cache";
import type { AdapterLayout, Adapters, Encoder } from "../models/encoder.ts";
import { Int8File } from "../models/int8-file.ts";
import { layerNorm } from "../nn/activations.ts";
import { gather } from "../nn/indexing.ts";
import { concat, mergeAxes } from "../nn/layout.ts";
import { type Feeds, Program, type Runtime } from "../nn/program.ts";
import { constant, input, type Tensor, type Value } from "../nn/value.ts";
import { frozen, type Parameter, type Weights, within } from "../nn/weights.ts";
import type { ExtractorFile, ExtractorKind } from "./extractor-file.ts";
import { batchesByLength, type Piece } from "./pieces.ts";

/** Two pseudo-words come before a piece's own: one to stop on, and one for an implied relation or an empty tail. */
export const PSEUDO_WORDS = 2;

const DEPTHS = [1 / 3, 2 / 3, 1];
const BATCH_WORDS = 512;
export const ADAPTERS = "adapters";

export const ADAPTER_LAYOUTS = {
  open: { rank: 16, bare: 0.5 },
  labelled: { rank: 8, bare: 0 },
} as const satisfies Record<ExtractorKind, AdapterLayout>;

export function featureWidth(encoder: Encoder): number {
  return DEPTHS.length * encoder.width;
}

export function paddedWords(pieces: readonly Piece[]): number {
  return PSEUDO_WORDS + Math.max(...pieces.map(({ words }) => words.length));
}

/** The weights that change the encoder, and so the features. */
export function adaptersOf(weights: Weights): Weights {
  return new Map(weights.entries().filter(([name]) => name.startsWith(ADAPTERS)));
}

export function adaptersFrom(parameter: Parameter, layout: AdapterLayout): Adapters {
  return { ...layout, parameter: within(parameter, ADAPTERS) };
}

/** [batch, words, features] */
export function featureGraph(encoder: Encoder, adapters?: Adapters, int8?: Int8File): Value {
  const states = encoder.states(adapters, { int8 });
  const starts = input("wordStarts", ["batch", "words"], "int32");
  const filled = (number: number): Value =>
    constant({ shape: [encoder.width], data: new Float32Array(encoder.width).fill(number) });
  const picked = DEPTHS.map((depth) => gather(mergeAxes(states[Math.round(depth * (states.length - 1))]!, 2), starts));
  return concat(
    picked.map((state) => layerNorm(state, filled(1), filled(0), 1e-5)),
    -1,
  );
}

/** The pseudo-words read the encoder's opening and closing tokens. */
export function featureFeeds(encoder: Encoder, pieces: readonly Piece[]): Feeds {
  const encoded = pieces.map(({ words }) => encoder.tokenize(words));
  const packed = encoder.feeds(encoded.map(({ ids }) => [ids]));
  const words = paddedWords(pieces);
  const data = new Int32Array(pieces.length * words);
  for (const [index, { ids, starts }] of encoded.entries()) {
    data.set(
      [0, ids.length - 1, ...starts].map((token) => packed.starts[index]! + token),
      index * words,
    );
  }
  return { ...packed.feeds, wordStarts: { shape: [pieces.length, words], data } };
}

/** Runs one encoder with one set of adapters, and keeps the latest features in memory. */
export class WordFeatures implements AsyncDisposable {
  readonly encoder: Encoder;
  readonly #program: Program<"features">;
  readonly #cache: LRUCache<string, Float32Array>;

  private constructor(encoder: Encoder, program: Program<"features">, cacheBytes: number) {
    this.encoder = encoder;
    this.#program = program;
    this.#cache = new LRUCache({ maxSize: cacheBytes, sizeCalculation: (rows) => rows.byteLength });
  }

  static async load(
    whole: Encoder,
    { weights, kind, layers }: Pick<ExtractorFile, "weights" | "kind" | "layers">,
    runtime: Runtime,
    cacheBytes: number,
  ): Promise<WordFeatures> {
    const adapters = adaptersOf(weights).size > 0 ? adaptersFrom(frozen(weights), ADAPTER_LAYOUTS[kind]) : undefined;
    const encoder = layers ? whole.lowest(layers) : whole;
    // With adapters, every version would need a file of its own.
    const int8 = layers && !adapters ? new Int8File(encoder.folder, new Map(), `${layers} layers`) : undefined;
    const features = featureGraph(encoder, adapters, int8);
    await int8?.store(runtime);
    return new WordFeatures(encoder, await Program.compile({ features }, runtime, encoder.folder), cacheBytes);
  }

  /** [pieces, words, features], padded with zeros. */
  async of(pieces: readonly Piece[]): Promise<Tensor> {
    const [words, width] = [paddedWords(pieces), featureWidth(this.encoder)];
    const data = new Float32Array(pieces.length * words * width);
    const missing = pieces.flatMap((piece, index) => {
      const key = piece.words.join(" ");
      const cached = this.#cache.get(key);
      if (cached) data.set(cached, index * words * width);
      return cached ? [] : [{ piece, index, key }];
    });

    for (const batch of batchesByLength(missing, ({ piece }) => piece, BATCH_WORDS)) {
      const { features } = await this.#program.run(
        featureFeeds(
          this.encoder,
          batch.map(({ piece }) => piece),
        ),
      );
      for (const [row, { piece, index, key }] of batch.entries()) {
        const start = row * features.shape[1]! * width;
        const rows = features.data.slice(start, start + paddedWords([piece]) * width);
        this.#cache.set(key, rows);
        data.set(rows, index * words * width);
      }
    }
    return { shape: [pieces.length, words, width], data };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#program[Symbol.asyncDispose]();
  }
}
