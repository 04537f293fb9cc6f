// The Llama architecture, which SmolLM2 has. Decoding and training differ only in how they multiply and attend.
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { z } from "zod";
import { logSoftmax, rmsNorm, silu, softmax } from "../nn/activations.ts";
import { add, matmul, multiply, scale } from "../nn/arithmetic.ts";
import { gather } from "../nn/indexing.ts";
import { rotate, splitHeads } from "../nn/layers.ts";
import { mergeAxes, reshape, reshapeLike, toFloat, transpose } from "../nn/layout.ts";
import { constant, fixedSize, input, type Value } from "../nn/value.ts";
import { frozen, type Parameter, type Weights } from "../nn/weights.ts";
import { WEIGHTS_FILE } from "./catalog.ts";
import { lowRank, project, type Updates } from "./low-rank.ts";
import { readHeader, storedValue } from "./safetensors.ts";
import { readJson } from "./tokenizer.ts";

/** The longest text, in tokens. */
export const MAX_POSITIONS = 2048;

const rope = z.object({ rope_theta: z.number(), rope_type: z.literal("default").optional() });
const configSchema = z.object({
  model_type: z.literal("llama"),
  hidden_act: z.literal("silu"),
  attention_bias: z.literal(false).optional(),
  mlp_bias: z.literal(false).optional(),
  hidden_size: z.int(),
  intermediate_size: z.int(),
  num_attention_heads: z.int(),
  num_key_value_heads: z.int(),
  num_hidden_layers: z.int(),
  rms_norm_eps: z.number(),
  vocab_size: z.int(),
  tie_word_embeddings: z.boolean().default(false),
  // The transformers library has moved the base of the angles from the first of these to the last.
  rope_theta: z.number().default(10_000),
  rope_scaling: z.null().optional(),
  rope_parameters: rope.optional(),
});

export interface Llama {
  /** The folder that a program over `weight` must be compiled with. */
  readonly folder: string;
  readonly config: z.infer<typeof configSchema>;
  readonly headWidth: number;
  /** In the type that the checkpoint has. */
  readonly weight: Parameter;
  /** Whatever the text, it gives no special token. */
  readonly encode: (text: string) => number[];
  readonly decode: (tokens: readonly number[]) => string;
  /** Tokens that stand for no text, such as the end of a turn. */
  readonly special: ReadonlySet<number>;
}

export async function openLlama(folder: string): Promise<Llama> {
  const { data: config, error } = configSchema.safeParse(await readJson(folder, "config.json"));
  if (error) throw new Error(`its config.json is not that of a model like SmolLM2 (${z.prettifyError(error)})`);
  const { tensors } = await readHeader(join(folder, WEIGHTS_FILE));
  const definition = (await readJson(folder, "tokenizer.json")) as { added_tokens: { id: number }[] };
  const tokenizer = new Tokenizer({ ...definition, added_tokens: [] }, {});
  const plainly = { clean_up_tokenization_spaces: false };
  return {
    folder,
    config,
    headWidth: config.hidden_size / config.num_attention_heads,
    weight(name, shape) {
      const stored = tensors.get(name);
      if (stored?.shape.join() !== shape.join())
        throw new Error(`its weights have no "${name}" of [${shape.join(", ")}]`);
      return storedValue(WEIGHTS_FILE, stored);
    },
    encode: (text) => tokenizer.encode(text, { add_special_tokens: false }).ids,
    decode: (tokens) => (tokens.length > 0 ? tokenizer.decode([...tokens], plainly) : ""),
    special: new Set(definition.added_tokens.map(({ id }) => id)),
  };
}

export interface Machinery {
  /** Multiplies the last axis by a matrix of the checkpoint, [outputs, inputs]. */
  linear(name: string, x: Value, matrix: Value): Value;
  /**
   * Query heads that share a key head count as more rows. So queries and the result are
   * [key heads, batch, rows, head], and keys and values [key heads, batch, tokens, head].
   */
  attend(layer: number, queries: Value, keys: Value, values: Value): Value;
}

/**
 * From the inputs `ids` and `positions`, [batch, tokens], and `read`, indices into all those tokens:
 * the log-probabilities of what follows each token that is read, [read, vocabulary].
 */
export function llamaGraph({ config, headWidth, weight }: Llama, machinery: Machinery): Value {
  const { hidden_size: width, num_key_value_heads: keyHeads } = config;
  const linear = (name: string, x: Value, outputs = width): Value =>
    machinery.linear(`${name}.weight`, x, weight(`${name}.weight`, [outputs, fixedSize(x, -1)]));
  const norm = (name: string, x: Value): Value =>
    rmsNorm(x, toFloat(weight(`${name}.weight`, [width])), config.rms_norm_eps);

  const [base, half] = [(config.rope_parameters ?? config).rope_theta, headWidth / 2];
  const angles = new Float32Array(MAX_POSITIONS * half).map(
    (_, at) => Math.floor(at / half) / base ** ((at % half) / half),
  );
  const [cosines, sines] = [Math.cos, Math.sin].map((of) =>
    constant({ shape: [MAX_POSITIONS, half], data: angles.map(of) }),
  );
  const positions = input("positions", ["batch", "tokens"], "int64");
  const turned = (x: Value): Value => rotate(x, positions, cosines!, sines!);
  const byHead = (x: Value): Value => transpose(splitHeads(x, keyHeads), [1, 0, 2, 3]);

  const table = weight("model.embed_tokens.weight", [config.vocab_size, width]);
  let x = toFloat(gather(table, input("ids", ["batch", "tokens"], "int32")));
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `model.layers.${index}`;
    const normal = norm(`${layer}.input_layernorm`, x);
    const part = (name: string, outputs = keyHeads * headWidth): Value =>
      linear(`${layer}.self_attn.${name}_proj`, normal, outputs);
    const queries = byHead(scale(turned(part("q", width)), 1 / Math.sqrt(headWidth)));
    const rows = reshape(queries, [keyHeads, "batch", "rows", headWidth]);
    const mixed = reshapeLike(machinery.attend(index, rows, byHead(turned(part("k"))), byHead(part("v"))), queries);
    x = add(x, linear(`${layer}.self_attn.o_proj`, reshape(transpose(mixed, [1, 2, 0, 3]), x.shape)));

    const inner = norm(`${layer}.post_attention_layernorm`, x);
    const [gate, up] = ["gate", "up"].map((name) =>
      linear(`${layer}.mlp.${name}_proj`, inner, config.intermediate_size),
    );
    x = add(x, linear(`${layer}.mlp.down_proj`, multiply(silu(gate!), up!)));
  }
  const last = norm("model.norm", gather(mergeAxes(x, 2), input("read", ["read"], "int32")));
  return logSoftmax(linear(config.tie_word_embeddings ? "model.embed_tokens" : "lm_head", last, config.vocab_size));
}

/** In float32 and without a cache, for training. It has one more input: `mask`, [rows, tokens]. */
export function causalGraph(llama: Llama, updates?: Updates): Value {
  const mask = input("mask", ["rows", "tokens"]);
  return llamaGraph(llama, {
    linear: (name, x, matrix) =>
      project(x, toFloat(matrix), updates?.(name, fixedSize(matrix, 0), fixedSize(matrix, 1))),
    attend: (_, queries, keys, values) => matmul(softmax(add(matmul(queries, transpose(keys)), mask)), values),
  });
}

/** The updates that a set of trained adapters holds. */
export function updatesIn(adapters: Weights): Updates {
  return (name, outputs, inputs) => {
    const rank = adapters.get(`${name}.down`)?.shape[0];
    return rank === undefined ? undefined : lowRank(frozen(adapters), name, outputs, inputs, rank);
  };
}
