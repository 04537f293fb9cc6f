// Judges whether a sentence states a claim: the entailment model, with adapters trained on relations.
import { LRUCache } from "lru-cache";
import type { Encoder } from "../../models/encoder.ts";
import { linear } from "../../models/transformer.ts";
import { gelu, softplus } from "../../nn/activations.ts";
import { add, subtract } from "../../nn/arithmetic.ts";
import { gather } from "../../nn/indexing.ts";
import { mergeAxes, slice } from "../../nn/layout.ts";
import { type Feeds, Program, type Runtime } from "../../nn/program.ts";
import { input, type Value } from "../../nn/value.ts";
import { frozen, type Parameter, type Weights, within } from "../../nn/weights.ts";
import { batchesByLength } from "../pieces.ts";
import { ADAPTER_LAYOUTS, adaptersFrom } from "../word-features.ts";

/** The scope of the verifier's weights in the starter's file. */
export const VERIFIER = "verifier";
const CLASSES = 3;
const BATCH_WORDS = 400;
const CACHED_VERDICTS = 50_000;

/** A sentence and claims about it, all as words. */
export interface Question {
  readonly words: readonly string[];
  readonly claims: readonly (readonly string[])[];
}

/** Logits [claims, 1]. */
export function verdictGraph(encoder: Encoder, parameter: Parameter): Value {
  const own = within(parameter, VERIFIER);
  const states = encoder.states(adaptersFrom(own, ADAPTER_LAYOUTS.labelled));
  const openings = gather(mergeAxes(states.at(-1)!, 2), input("claimStarts", ["claims"], "int32"));
  const pooled = gelu(linear(encoder.checkpoint, "pooler.dense", openings));
  const classes = linear(encoder.checkpoint, "classifier", pooled, CLASSES);
  const [contradiction, entailment, neutral] = [0, 1, 2].map((index) => slice(classes, 1, index, index + 1));
  const otherwise = add(neutral!, softplus(subtract(contradiction!, neutral!)));
  return add(subtract(entailment!, otherwise), own("bias", [1]));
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
  readonly #program: Program<"verdicts">;
  readonly #cache = new LRUCache<string, number>({ max: CACHED_VERDICTS });

  private constructor(encoder: Encoder, program: Program<"verdicts">) {
    this.#encoder = encoder;
    this.#program = program;
  }

  static async load(encoder: Encoder, weights: Weights, runtime: Runtime): Promise<Verifier> {
    const verdicts = verdictGraph(encoder, frozen(weights));
    return new Verifier(encoder, await Program.compile({ verdicts }, runtime, encoder.folder));
  }

  /** For each question, the logit of each claim. It depends on no other claim. */
  async judge(questions: readonly Question[]): Promise<number[][]> {
    const keyOf = (words: readonly string[], claim: readonly string[]): string =>
      `${words.join(" ")}\n${claim.join(" ")}`;
    const known = new Map<string, number | undefined>();
    const open = questions.flatMap(({ words, claims }) => {
      const fresh = claims.filter((claim) => {
        const key = keyOf(words, claim);
        return !known.has(key) && known.set(key, this.#cache.get(key)).get(key) === undefined;
      });
      return fresh.length > 0 ? [{ words, claims: fresh }] : [];
    });

    const whole = ({ words, claims }: Question): { words: string[] } => ({ words: [...words, ...claims.flat()] });
    for (const batch of batchesByLength(open, whole, BATCH_WORDS)) {
      const { verdicts } = await this.#program.run(questionFeeds(this.#encoder, batch));
      const keys = batch.flatMap(({ words, claims }) => claims.map((claim) => keyOf(words, claim)));
      for (const [index, key] of keys.entries()) {
        known.set(key, verdicts.data[index]);
        this.#cache.set(key, verdicts.data[index]);
      }
    }
    return questions.map(({ words, claims }) => claims.map((claim) => known.get(keyOf(words, claim))!));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#program[Symbol.asyncDispose]();
  }
}
