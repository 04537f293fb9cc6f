// The predictor for labels. It scores every span as a mention, then every pair of a few spans against a vector per
// label. The sentence is encoded without its labels, so a hundred labels cost little more than two.
import { gelu, relu, softmax, softplus } from "../../nn/activations.ts";
import { add, divide, isLess, log, matmul, multiply, scale, subtract, sum } from "../../nn/arithmetic.ts";
import { gather } from "../../nn/indexing.ts";
import { dense, MASKED, normalise } from "../../nn/layers.ts";
import { addAxis, concat, reshape, slice, transpose } from "../../nn/layout.ts";
import { input, scalar, type Value } from "../../nn/value.ts";
import type { Parameter } from "../../nn/weights.ts";

export const WIDTH = 160;
const EDGE_WIDTH = 64;
/** A longer mention can be given, but is not proposed. */
export const MAX_MENTION_WORDS = 16;
/** A label's vector: keys for the pair, its context, its head and its tail, then a bias. */
export const VECTOR_WIDTH = 4 * WIDTH + 1;
/** Nearly every span, pair and label is a no, which the logits start from. */
const RARE = -4;

const one = scalar(1);
const swapSlots = (x: Value): Value => transpose(x, [0, 2, 1, 3]);

/** Features [batch, words, any] to [batch, words, WIDTH]. */
export function readWords(parameter: Parameter, features: Value): Value {
  const x = dense(parameter, "words.projection", features, WIDTH);
  const hidden = gelu(dense(parameter, "words.hidden", x, 2 * WIDTH));
  return normalise(parameter, "words.norm", add(x, dense(parameter, "words.output", hidden, WIDTH, 0.5)));
}

/** Logits [batch, first word, last word]. */
export function scoreMentions(parameter: Parameter, words: Value): Value {
  const edge = (name: string): Value => dense(parameter, `mention.${name}`, words, EDGE_WIDTH, 0.5);
  const single = (name: string): Value => dense(parameter, `mention.${name}`, words, 1, 0.5);
  // A word that belongs to no mention counts against every span that holds it.
  const outside = softplus(add(single("outside"), scalar(-2)));
  const upTo = matmul(input("upTo", ["words", "words"]), outside);
  const widths = input("widths", ["words", "words"], "int32");
  return add(
    scale(matmul(edge("first"), transpose(edge("last"))), 1 / Math.sqrt(EDGE_WIDTH)),
    subtract(add(single("starts"), upTo), outside),
    transpose(subtract(single("ends"), upTo)),
    gather(parameter("mention.width", [MAX_MENTION_WORDS + 1], { mean: RARE }), widths),
  );
}

/** The vectors [labels, VECTOR_WIDTH] of labels and types, from the words [labels, words, WIDTH] of their glosses. */
export function readLabels(parameter: Parameter, words: Value): Value {
  const labels = words.shape[0]!;
  const pooled = matmul(input("glossPools", [labels, 3, "words"]), words);
  const [mean, head, tail] = [0, 1, 2].map((row) => reshape(slice(pooled, 1, row, row + 1), [labels, WIDTH]));
  const all = concat([mean!, head!, tail!], -1);
  // Head and tail share their weights, so that a template may name them in either order.
  const argument = (variable: Value): Value => dense(parameter, "gloss.argument", concat([mean!, variable], -1), WIDTH);
  const keys = [dense(parameter, "gloss.pair", all, WIDTH), mean!, argument(head!), argument(tail!)];
  return concat([...keys, dense(parameter, "gloss.bias", all, 1, 0.1)], -1);
}

export interface PairScores {
  /** The logit of a label for a pair that is given: [batch, head, tail, labels]. */
  readonly given: Value;
  /** The logit that this very triplet would be listed, of the same shape. */
  readonly found: Value;
  /** [batch, slots, labels], of which only the rows of types mean anything. */
  readonly types: Value;
}

/** A slot holds a span: `slots` has its first and last word, [batch, slots, 2]. */
export function scorePairs(
  parameter: Parameter,
  { words, mentions, slots, vectors }: Record<"words" | "mentions" | "slots" | "vectors", Value>,
): PairScores {
  const layer = (name: string, x: Value, width = WIDTH, gain = 0.5): Value =>
    dense(parameter, `pair.${name}`, x, width, gain);
  const places = input("places", ["words"]);
  const [first, last] = [slice(slots, 2, 0, 1), slice(slots, 2, 1, 2)];
  const [before, after] = [isLess(places, first), isLess(last, places)]; // [batch, slots, words]
  const inside = subtract(one, add(before, after));
  const isFirst = multiply(inside, isLess(places, add(first, one)));
  const isLast = multiply(inside, isLess(subtract(last, one), places));
  const pools = [isFirst, isLast, divide(inside, sum(inside, [-1]))];
  const spans = gelu(
    layer(
      "span",
      concat(
        pools.map((pool) => matmul(pool, words)),
        -1,
      ),
      WIDTH,
      1,
    ),
  );
  const asHead = (x: Value): Value => addAxis(x, 2);
  const asTail = (x: Value): Value => addAxis(x, 1);

  const gap = multiply(asHead(after), asTail(before)); // [batch, head, tail, words]
  const between = add(gap, swapSlots(gap));
  const distance = add(sum(between, [-1]), one);
  const forward = isLess(asHead(last), asTail(first));
  const geometry = [forward, swapSlots(forward)].flatMap((order) => [
    order,
    multiply(order, log(distance)),
    divide(order, distance),
  ]);

  // The pair attends to the words that express its relation, which a label's own words can match.
  const keys = transpose(layer("key", words, EDGE_WIDTH));
  const attention = add(
    scale(
      add(
        asHead(matmul(layer("headQuery", spans, EDGE_WIDTH), keys)),
        asTail(matmul(layer("tailQuery", spans, EDGE_WIDTH), keys)),
      ),
      1 / Math.sqrt(EDGE_WIDTH),
    ),
    multiply(between, asTail(transpose(add(layer("between", words, 1), one)))),
    scale(subtract(one, input("present", [words.shape[0]!, 1, 1, "words"])), MASKED),
  );
  const weights = softmax(attention);
  const summary = add(
    matmul(weights, asTail(layer("context", words))),
    matmul(divide(between, distance), asTail(layer("gap", words))),
  );
  const pairs = relu(
    add(
      add(asHead(layer("head", spans)), asTail(layer("tail", spans))),
      multiply(asHead(layer("headFactor", spans, WIDTH, 1)), asTail(layer("tailFactor", spans, WIDTH, 1))),
      layer("geometry", concat(geometry, -1)),
      summary,
    ),
  );

  const [pairKeys, contextKeys, headKeys, tailKeys] = [0, 1, 2, 3].map((part) =>
    scale(transpose(slice(vectors, 1, part * WIDTH, (part + 1) * WIDTH)), 1 / Math.sqrt(WIDTH)),
  );
  const bias = add(transpose(slice(vectors, 1, VECTOR_WIDTH - 1, VECTOR_WIDTH)), scalar(RARE));
  const given = add(
    matmul(pairs, pairKeys!),
    matmul(weights, asTail(scale(matmul(words, contextKeys!), 0.5))),
    add(asHead(add(matmul(spans, headKeys!), bias)), asTail(matmul(spans, tailKeys!))),
  );
  const doubt = softplus(scale(sum(multiply(matmul(isFirst, mentions), isLast), [-1]), -1));
  const listed = subtract(layer("listed", pairs, 1), add(asHead(doubt), asTail(doubt)));
  return { given, found: add(given, listed), types: add(matmul(layer("type", spans), headKeys!), bias) };
}
