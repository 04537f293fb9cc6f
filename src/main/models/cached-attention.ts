// Attention for decoding. The keys and values of earlier tokens lie in the slots of one pool, in any order. The slots
// that a whole batch has in common, such as its prompt's, are read once, and the others once for each sequence.
import { softmax } from "../nn/activations.ts";
import { add, matmul } from "../nn/arithmetic.ts";
import { gather } from "../nn/indexing.ts";
import { MASKED } from "../nn/layers.ts";
import { concat, shapeOf, slice, transpose } from "../nn/layout.ts";
import type { Feeds } from "../nn/program.ts";
import { input, integers, operator, type Shape, type Tensor, type Value } from "../nn/value.ts";
import type { Llama, Machinery } from "./llama.ts";

/** `fresh` gives the new keys and values, [batch, tokens, layers × 2 × key heads, head], once the graph is built. */
export function cachedAttention({ config, headWidth }: Llama): { attend: Machinery["attend"]; fresh(): Value } {
  const heads = config.num_key_value_heads;
  const pool = input("pool", ["slots", headWidth]);
  const shared = input("shared", [heads, 1, "shared"], "int32");
  const own = input("own", [heads, "batch", "own"], "int32");
  const mask = input("mask", ["batch", "rows", "seen"]);
  const sharedCount = slice(shapeOf(shared), 0, 2, 3);
  const leading = slice(shapeOf(mask), 0, 0, 2);
  const apartShape = concat([integers([heads]), leading, integers([-1])], 0);
  const togetherShape = concat(
    [integers([heads, 1]), operator("ReduceProd", [leading], { shape: [1] }), integers([-1])],
    0,
  );
  const as = (x: Value, sizes: Value, shape: Shape): Value =>
    operator("Reshape", [x, sizes], { shape: [heads, ...shape, x.shape.at(-1)!] });
  const joined = (a: Value, b: Value, axis: number, size: string): Value =>
    operator("Concat", [a, b], { shape: b.shape.with(axis, size), attributes: { axis } });
  const between = (x: Value, from: Value, to: Value, size: string): Value =>
    operator("Slice", [x, from, to, integers([-1])], { shape: x.shape.with(-1, size) });

  const parts: Value[] = [];
  const recalled = (fresh: Value): [shared: Value, own: Value] => {
    const first = {
      shape: [],
      type: "int32",
      source: { kind: "constant", data: Int32Array.of(heads * parts.length) },
    } as const;
    parts.push(fresh);
    return [gather(pool, add(shared, first)), joined(gather(pool, add(own, first)), fresh, 2, "apart")];
  };

  return {
    attend(_, queries, freshKeys, freshValues) {
      const [[sharedKeys, keys], [sharedValues, values]] = [recalled(freshKeys), recalled(freshValues)];
      const overShared = (x: Value, matrix: Value): Value =>
        as(matmul(as(x, togetherShape, [1, "all"]), matrix), apartShape, ["batch", "rows"]);
      const scores = joined(overShared(queries, transpose(sharedKeys)), matmul(queries, transpose(keys)), 3, "seen");
      const weights = softmax(add(scores, mask));
      return add(
        overShared(between(weights, integers([0]), sharedCount, "shared"), sharedValues),
        matmul(between(weights, sharedCount, integers([2 ** 31]), "apart"), values),
      );
    },
    fresh: () => transpose(concat(parts, 0), [1, 2, 0, 3]),
  };
}

/** The rows of the pool that one slot takes. */
export function rowsPerSlot({ config }: Llama): number {
  return 2 * config.num_hidden_layers * config.num_key_value_heads;
}

/** Each sequence sees its `earlier` slots, and then its own new tokens in order. */
export function attentionFeeds(llama: Llama, earlier: readonly (readonly number[])[], tokens: number): Feeds {
  const { num_key_value_heads: heads, num_attention_heads: queryHeads } = llama.config;
  const first = earlier[0]!;
  const differs = first.findIndex((slot, at) => earlier.some((slots) => slots[at] !== slot));
  const common = differs < 0 ? first.length : differs;
  // An empty list gets one slot, which the mask hides.
  const indices = (lists: readonly (readonly number[])[]): Tensor<Int32Array> => {
    const length = Math.max(1, ...lists.map((list) => list.length));
    const data = new Int32Array(heads * lists.length * length);
    for (let head = 0; head < heads; head++) {
      for (const [row, list] of lists.entries()) {
        const start = (head * lists.length + row) * length;
        for (const [at, slot] of list.entries()) data[start + at] = slot * rowsPerSlot(llama) + head;
      }
    }
    return { shape: [heads, lists.length, length], data };
  };
  const [shared, own] = [indices([first.slice(0, common)]), indices(earlier.map((slots) => slots.slice(common)))];

  const [rows, ownStart] = [(tokens * queryHeads) / heads, shared.shape[2]!];
  const freshStart = ownStart + own.shape[2]!;
  const seen = freshStart + tokens;
  const mask = new Float32Array(earlier.length * rows * seen).fill(MASKED);
  for (const [sequence, { length }] of earlier.entries()) {
    for (let row = 0; row < rows; row++) {
      const line = mask.subarray((sequence * rows + row) * seen);
      line.fill(0, 0, common).fill(0, ownStart, ownStart + length - common);
      line.fill(0, freshStart, freshStart + Math.floor((row * tokens) / rows) + 1);
    }
  }
  return { shared, own, mask: { shape: [earlier.length, rows, seen], data: mask } };
}
