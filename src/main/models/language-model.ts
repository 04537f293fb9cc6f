import { LRUCache } from "lru-cache";
import { messageOf, TercetError } from "../../shared/error.ts";
import { largest, pick } from "../nn/indexing.ts";
import { toFloat } from "../nn/layout.ts";
import { Program, type Runtime } from "../nn/program.ts";
import { fixedSize, input } from "../nn/value.ts";
import type { Weights } from "../nn/weights.ts";
import { cachedAttention } from "./cached-attention.ts";
import { Decoder, TOP_TOKENS } from "./decoder.ts";
import { Int8File } from "./int8-file.ts";
import { int8Product, type Precision } from "./int8.ts";
import { type Llama, llamaGraph, openLlama, updatesIn } from "./llama.ts";
import { project, updated } from "./low-rank.ts";

const PROMPT_CACHE_BYTES = 100e6;

export type { Precision };

export interface LanguageModel extends Pick<Llama, "encode" | "decode" | "special">, AsyncDisposable {
  readonly precision: Precision;
  /** A decoder that has read the prompt, which may be empty. The latest prompts are read only once. */
  begin(prompt: readonly number[]): Promise<Decoder>;
}

export interface LanguageModelOptions {
  readonly adapters?: Weights;
  readonly precision?: Precision;
}

async function compile(folder: string, runtime: Runtime, options: LanguageModelOptions): Promise<LanguageModel> {
  const { adapters = new Map<string, never>(), precision = "int8" } = options;
  const llama = await openLlama(folder);
  const matrices = new Int8File(folder, adapters);
  const attention = cachedAttention(llama);
  const logProbs = llamaGraph(llama, {
    attend: attention.attend,
    linear(name, x, stored) {
      const matrix = updated(toFloat(stored), updatesIn(adapters)(name, fixedSize(stored, 0), fixedSize(stored, 1)));
      return precision === "int8" ? int8Product(x, matrices.rounded(matrix)) : project(x, matrix);
    },
  });
  if (precision === "int8") await matrices.store(runtime);
  const top = largest(logProbs, input("top", [TOP_TOKENS]));
  const outputs = {
    logProbs,
    fresh: attention.fresh(),
    topTokens: toFloat(top),
    topLogProbs: pick(logProbs, top),
    asked: pick(logProbs, input("askedTokens", ["read", 1], "int32")),
  };
  const program = await Program.compile(outputs, runtime, folder);
  const prompts = new LRUCache<string, Float32Array>({
    maxSize: PROMPT_CACHE_BYTES,
    sizeCalculation: ({ byteLength }) => byteLength + 1,
  });

  return {
    ...llama,
    precision,
    async begin(prompt) {
      const known = prompts.get(prompt.join());
      const decoder = new Decoder(llama, program, known);
      if (known) return decoder;
      decoder.root = (await decoder.extend([{ from: [], tokens: prompt }]))[0]!.branch;
      prompts.set(prompt.join(), decoder.keysAndValues());
      return decoder;
    },
    [Symbol.asyncDispose]: () => program[Symbol.asyncDispose](),
  };
}

/** The first load of a model with these adapters rounds its weights, and keeps them in its folder. */
export async function loadLanguageModel(
  folder: string,
  runtime: Runtime,
  options: LanguageModelOptions = {},
): Promise<LanguageModel> {
  try {
    return await compile(folder, runtime, options);
  } catch (error) {
    if (error instanceof TercetError) throw error;
    const message = `Cannot load the language model in ${folder}: ${messageOf(error)}.`;
    throw new TercetError("damaged-file", message, { cause: error });
  }
}
