// DeBERTa-v3 (He, Gao and Chen, 2023). Attention scores content against content, content against
// relative position, and relative position against content.
import { add, matmul, scale } from "../nn/arithmetic.ts";
import { gather, pick, repeatLike } from "../nn/indexing.ts";
import { splitHeads } from "../nn/layers.ts";
import { addAxis, transpose } from "../nn/layout.ts";
import { input, type Value } from "../nn/value.ts";
import { type Architecture, type Config, layerStates, linear, norm } from "./transformer.ts";

/** The row of the position table for a distance: exact when near, logarithmic when far. */
function positionRow(
  { position_buckets: buckets, max_position_embeddings: farthest }: Config,
  distance: number,
): number {
  const exact = buckets / 2;
  const far = Math.abs(distance);
  const logarithmic = Math.ceil((Math.log(far / exact) / Math.log((farthest - 1) / exact)) * (exact - 1)) + exact;
  const row = buckets + (far <= exact ? distance : Math.sign(distance) * logarithmic);
  return Math.max(0, Math.min(row, 2 * buckets - 1));
}

export const deberta: Architecture = {
  states(checkpoint, ids, mask) {
    const { config, weight } = checkpoint;
    const { hidden_size: width, num_attention_heads: heads } = config;
    const embedded = gather(weight("embeddings.word_embeddings.weight", [config.vocab_size, width]), ids);
    const table = norm(
      checkpoint,
      "encoder",
      weight("encoder.rel_embeddings.weight", [2 * config.position_buckets, width]),
    );
    const rows = input("distanceRows", ["distances"], "int32");
    const distances = input("pairDistances", ["rows", 1, "tokens", "tokens"], "int32");
    const exact = { ...checkpoint, int8: undefined };
    let fromQuery: Value | undefined;
    let fromKey: Value | undefined;

    return layerStates(checkpoint, embedded, (name, x) => {
      const content = (role: string): Value => splitHeads(linear(checkpoint, `${name}.${role}_proj`, x), heads);
      // The whole table is projected first, because that part is constant and computed once.
      const position = (role: string): Value =>
        transpose(splitHeads(addAxis(gather(linear(exact, `${name}.${role}_proj`, table), rows), 0), heads));
      const [query, key] = [content("query"), content("key")]; // [batch, heads, tokens, width / heads]
      const contentToContent = matmul(query, transpose(key));
      fromQuery ??= repeatLike(distances, contentToContent);
      fromKey ??= repeatLike(transpose(distances), contentToContent);
      const contentToPosition = pick(matmul(query, position("key")), fromQuery);
      const positionToContent = transpose(pick(matmul(key, position("query")), fromKey));
      const scores = add(contentToContent, contentToPosition, positionToContent);
      return [add(scale(scores, 1 / Math.sqrt((3 * width) / heads)), mask), content("value")];
    });
  },

  /** Distances run from -farthest to farthest; a pair holds the index of query less key among them. */
  positions(config, { shape: [batch = 0, tokens = 0], data }) {
    const farthest = data.reduce((a, b) => Math.max(a, b));
    const rows = new Int32Array(2 * farthest + 1).map((_, index) => positionRow(config, index - farthest));
    const pairs = new Int32Array(batch * tokens ** 2);
    for (let query = 0; query < data.length; query++) {
      const first = query - (query % tokens);
      for (let key = 0; key < tokens; key++) pairs[query * tokens + key] = data[query]! - data[first + key]! + farthest;
    }
    return {
      distanceRows: { shape: [rows.length], data: rows },
      pairDistances: { shape: [batch, 1, tokens, tokens], data: pairs },
    };
  },
};
