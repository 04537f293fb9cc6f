// Does a hypothesis follow from its premise? The entailment model answers, as it was published.
import { fill, wordsOf } from "../../shared/rule-clause.ts";
import type { Rule } from "../../shared/rule.ts";
import { sigmoidOf } from "../extraction/calibration.ts";
import { entailmentGraph, openingsGraph } from "../extraction/labelled/verifier.ts";
import { batchesByLength } from "../extraction/pieces.ts";
import type { Encoder } from "../models/encoder.ts";
import { Program, type Runtime } from "../nn/program.ts";

const BATCH_WORDS = 300;
/** The most that a rule's direction adds to its log-odds, or takes away. */
const DIRECTION_BOUND = 2;

/** The model's log-odds that a premise entails its hypothesis, and that the hypothesis entails the premise. */
export type Reading = Readonly<Record<"forward" | "converse", number>>;

/** The model takes likeness for entailment. Likeness holds both ways, so the lead over the converse counts too. */
export function entailmentOf({ forward, converse }: Reading): number {
  return sigmoidOf(forward + DIRECTION_BOUND * Math.tanh((forward - converse) / DIRECTION_BOUND));
}

export class Entailment implements AsyncDisposable {
  readonly #encoder: Encoder;
  readonly #program: Program<"logits">;

  private constructor(encoder: Encoder, program: Program<"logits">) {
    this.#encoder = encoder;
    this.#program = program;
  }

  static async load(encoder: Encoder, runtime: Runtime): Promise<Entailment> {
    const logits = entailmentGraph(encoder, openingsGraph(encoder));
    return new Entailment(encoder, await Program.compile({ logits }, runtime, encoder.folder));
  }

  /** The log-odds that each first sentence entails its second. */
  async #logits(pairs: readonly (readonly [string, string])[]): Promise<number[]> {
    const idsOf = (sentence: string): readonly number[] => this.#encoder.tokenize(wordsOf(sentence)).ids;
    const distinct = new Map(pairs.map((pair) => [pair.join("\n"), pair]));
    const found = new Map<string, number>();
    for (const batch of batchesByLength([...distinct], ([key]) => ({ words: wordsOf(key) }), BATCH_WORDS)) {
      const sequences = batch.map(([, [first, second]]) => [[...idsOf(first), ...idsOf(second).slice(1)]] as const);
      const { feeds, starts } = this.#encoder.feeds(sequences);
      const claimStarts = { shape: [starts.length], data: Int32Array.from(starts) };
      const { logits } = await this.#program.run({ ...feeds, claimStarts });
      for (const [at, [key]] of batch.entries()) found.set(key, logits.data[at]!);
    }
    return pairs.map((pair) => found.get(pair.join("\n"))!);
  }

  /** From 0 to 1. The sides may have variables or not. */
  async scores(rules: readonly Rule[]): Promise<number[]> {
    return (await this.read(rules)).map(entailmentOf);
  }

  async read(rules: readonly Rule[]): Promise<Reading[]> {
    const logits = await this.#logits(
      rules.flatMap((rule) => {
        const [premise, hypothesis] = [`${fill(rule.premise)}.`, `${fill(rule.hypothesis)}.`];
        return [[premise, hypothesis] as const, [hypothesis, premise] as const];
      }),
    );
    return rules.map((_, at) => ({ forward: logits[2 * at]!, converse: logits[2 * at + 1]! }));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#program[Symbol.asyncDispose]();
  }
}
