// Judges whether a sentence states a claim: the entailment model, with adapters trained on relations.
import { LRUCache } from "lru-cache";
import type { Adapters, Encoder } from "../../models/encoder.ts";
import { Int8File } from "../../models/int8-file.ts";
import { linear } from "../../models/transformer.ts";
import { gelu, softplus } from "../../nn/activations.ts";
import { add, subtract } from "../../nn/arithmetic.ts";
import { concat, slice } from "../../nn/layout.ts";
import { type Feeds, Program, type Runtime } from "../../nn/program.ts";
import { input, type Value } from "../../nn/value.ts";
import { frozen, type Parameter, type Weights, within } from "../../nn/weights.ts";
import { batchesByLength } from "../pieces.ts";
import { ADAPTER_LAYOUTS, adaptersFrom } from "../word-features.ts";

/** The scope of the verifier's weights in the starter's file. */
export const VERIFIER = "verifier";
const CLASSES = 3;
const BATCH_WORDS = 400;
/** About 50 MB. */
const CACHED_READINGS = 30_000;

/** A sentence and claims about it, all as words. */
export interface Question {
  readonly words: readonly string[];
  readonly claims: readonly (readonly string[])[];
}

/** The last state of each claim's opening token, [claims, width]. */
export function openingsGraph(encoder: Encoder, adapters?: Adapters, int8?: Int8File): Value {
  return encoder.states(adapters, { int8, only: input("claimStarts", ["claims"], "int32") }).at(-1)!;
}

/** The log-odds of entailment against the other two classes, [claims, 1]. */
export function entailmentGraph({ checkpoint }: Encoder, openings: Value): Value {
  const classes = linear(checkpoint, "classifier", gelu(linear(checkpoint, "pooler.dense", openings)), CLASSES);
  const [contradiction, entailment, neutral] = [0, 1, 2].map((index) => slice(classes, 1, index, index + 1));
  return subtract(entailment!, add(neutral!, softplus(subtract(contradiction!, neutral!))));
}

function verifierGraph(
  encoder: Encoder,
  parameter: Parameter,
  int8?: Int8File,
): Record<"verdicts" | "readings", Value> {
  const own = within(parameter, VERIFIER);
  const openings = openingsGraph(encoder, adaptersFrom(own, ADAPTER_LAYOUTS.labelled), int8);
  const verdicts = add(entailmentGraph(encoder, openings), own("bias", [1]));
  return { verdicts, readings: concat([verdicts, openings], 1) };
}

/** Logits [claims, 1]. */
export function verdictGraph(encoder: Encoder, parameter: Parameter): Value {
  return verifierGraph(encoder, parameter).verdicts;
}

export function questionFeeds(encoder: Encoder, questions: readonly Question[]): Feeds {
  const idsOf = (words: readonly string[]): readonly number[] => encoder.tokenize(words).ids;
  const sequences = questions.map(({ words, claims }) => [idsOf(words), ...claims.map(idsOf)] as const);
  const packed = encoder.feeds(sequences);
  const starts = sequences.flatMap((sequence, index) => {
    let end = packed.starts[index]!;
    return sequence.slice(0, -1).map(({ length }) => (end += length));
  });
  return { ...packed.feeds, claimStarts: { shape: [starts.length], data: Int32Array.from(starts) } };
}

export class Verifier implements AsyncDisposable {
  readonly #encoder: Encoder;
  readonly #program: Program<"readings">;
  readonly #cache = new LRUCache<string, Float32Array>({ max: CACHED_READINGS });

  private constructor(encoder: Encoder, program: Program<"readings">) {
    this.#encoder = encoder;
    this.#program = program;
  }

  static async load(encoder: Encoder, weights: Weights, runtime: Runtime): Promise<Verifier> {
    const int8 = new Int8File(encoder.folder, new Map(weights.entries().filter(([name]) => name.startsWith(VERIFIER))));
    const { readings } = verifierGraph(encoder, frozen(weights), int8);
    await int8.store(runtime);
    return new Verifier(encoder, await Program.compile({ readings }, runtime, encoder.folder));
  }

  /** For each question, the logit of each claim. It depends on no other claim. */
  async judge(questions: readonly Question[]): Promise<number[][]> {
    return (await this.read(questions)).map((readings) => readings.map((reading) => reading[0]!));
  }

  /** For each question and claim: its logit, then the state that the logit was read from. */
  async read(questions: readonly Question[]): Promise<Float32Array[][]> {
    const keyOf = (words: readonly string[], claim: readonly string[]): string =>
      `${words.join(" ")}\n${claim.join(" ")}`;
    const known = new Map<string, Float32Array | undefined>();
    const open = questions.flatMap(({ words, claims }) => {
      const fresh = claims.filter((claim) => {
        const key = keyOf(words, claim);
        return !known.has(key) && known.set(key, this.#cache.get(key)).get(key) === undefined;
      });
      return fresh.length > 0 ? [{ words, claims: fresh }] : [];
    });

    const whole = ({ words, claims }: Question): { words: string[] } => ({ words: [...words, ...claims.flat()] });
    for (const batch of batchesByLength(open, whole, BATCH_WORDS)) {
      const { data, shape } = (await this.#program.run(questionFeeds(this.#encoder, batch))).readings;
      const keys = batch.flatMap(({ words, claims }) => claims.map((claim) => keyOf(words, claim)));
      for (const [index, key] of keys.entries()) {
        const reading = data.slice(index * shape[1]!, (index + 1) * shape[1]!);
        known.set(key, reading);
        this.#cache.set(key, reading);
      }
    }
    return questions.map(({ words, claims }) => claims.map((claim) => known.get(keyOf(words, claim))!));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#program[Symbol.asyncDispose]();
  }
}
