// BERT (Devlin and others, 2019), for a single segment.
import { add, matmul, scale } from "../nn/arithmetic.ts";
import { gather } from "../nn/indexing.ts";
import { splitHeads } from "../nn/layers.ts";
import { slice, transpose } from "../nn/layout.ts";
import { input, type Value } from "../nn/value.ts";
import { type Architecture, layerStates, linear } from "./transformer.ts";

export const bert: Architecture = {
  states(checkpoint, ids, mask) {
    const { config, weight } = checkpoint;
    const { hidden_size: width, num_attention_heads: heads } = config;
    const table = (name: string, rows: number): Value => weight(`embeddings.${name}_embeddings.weight`, [rows, width]);
    const embedded = add(
      gather(table("word", config.vocab_size), ids),
      gather(table("position", config.max_position_embeddings), input("positions", ids.shape, "int32")),
      slice(table("token_type", config.type_vocab_size), 0, 0, 1),
    );
    return layerStates(checkpoint, embedded, (name, x) => {
      const project = (role: string): Value => splitHeads(linear(checkpoint, `${name}.${role}`, x), heads);
      const scores = matmul(project("query"), transpose(project("key")));
      return [add(scale(scores, 1 / Math.sqrt(width / heads)), mask), project("value")];
    });
  },

  positions: (_, positions) => ({ positions }),
};
