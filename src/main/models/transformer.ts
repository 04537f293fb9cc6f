// What BERT and DeBERTa share: the stack of post-norm layers, under their checkpoints' names.
import { z } from "zod";
import { gelu } from "../nn/activations.ts";
import { add } from "../nn/arithmetic.ts";
import { gather } from "../nn/indexing.ts";
import { attend, normalise } from "../nn/layers.ts";
import { mergeAxes } from "../nn/layout.ts";
import type { Feeds } from "../nn/program.ts";
import { fixedSize, type Tensor, type Value } from "../nn/value.ts";
import type { Parameter } from "../nn/weights.ts";
import type { Int8File } from "./int8-file.ts";
import { int8Product } from "./int8.ts";
import { project, updated, type Updates } from "./low-rank.ts";

export const configSchema = z.object({
  model_type: z.enum(["bert", "deberta-v2"]),
  hidden_act: z.literal("gelu"),
  hidden_size: z.int(),
  intermediate_size: z.int(),
  num_attention_heads: z.int(),
  num_hidden_layers: z.int(),
  layer_norm_eps: z.number(),
  vocab_size: z.int(),
  max_position_embeddings: z.int(),
  type_vocab_size: z.int(),
  position_buckets: z.int().default(0),
});
export type Config = z.infer<typeof configSchema>;

export interface Checkpoint {
  readonly config: Config;
  readonly weight: Parameter;
  readonly update?: Updates;
  /** With this, products are in 8 bits. */
  readonly int8?: Int8File;
  /** Indices into the tokens of all rows. With them, the last layer gives only those tokens, [indices, width]. */
  readonly only?: Value;
}

export interface Architecture {
  /**
   * From token ids [batch, tokens] and a mask [batch, 1, tokens, tokens] that is added to attention scores:
   * the embeddings, then the output of each layer, all [batch, tokens, width].
   */
  states(checkpoint: Checkpoint, ids: Value, mask: Value): Value[];
  /** The further inputs of `states`, from each token's position: [batch, tokens]. */
  positions(config: Config, positions: Tensor<Int32Array>): Feeds;
}

/** A linear layer whose weight is stored as [outputs, inputs]. */
export function linear(
  { config, weight, update, int8 }: Checkpoint,
  name: string,
  x: Value,
  width = config.hidden_size,
): Value {
  const matrix = weight(`${name}.weight`, [width, fixedSize(x, -1)]);
  const change = update?.(`${name}.weight`, width, fixedSize(x, -1));
  const product = int8 ? int8Product(x, int8.rounded(updated(matrix, change))) : project(x, matrix, change);
  return add(product, weight(`${name}.bias`, [width]));
}

export function norm({ config, weight }: Checkpoint, name: string, x: Value): Value {
  return normalise(weight, `${name}.LayerNorm`, x, config.layer_norm_eps);
}

/** `attention` gives a layer's scores and its values, both split into heads. */
export function layerStates(
  checkpoint: Checkpoint,
  embedded: Value,
  attention: (name: string, x: Value) => [scores: Value, values: Value],
): Value[] {
  const { config, only } = checkpoint;
  const residual = (name: string, x: Value, branch: Value): Value =>
    norm(checkpoint, name, add(linear(checkpoint, `${name}.dense`, branch), x));

  const states = [norm(checkpoint, "embeddings", embedded)];
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const [layer, x] = [`encoder.layer.${index}`, states[index]!];
    const narrowed = (all: Value): Value =>
      only && index === config.num_hidden_layers - 1 ? gather(mergeAxes(all, 2), only) : all;
    const mixed = attend(...attention(`${layer}.attention.self`, x), Boolean(checkpoint.int8));
    const attended = residual(`${layer}.attention.output`, narrowed(x), narrowed(mixed));
    const expanded = gelu(linear(checkpoint, `${layer}.intermediate.dense`, attended, config.intermediate_size));
    states.push(residual(`${layer}.output`, attended, expanded));
  }
  return states;
}
