// The predictor: a prior over the next span. `readPieces` runs once per piece and holds nearly all of
// the weights; `scoreActions` is the small part that runs at every step.
import { relu } from "../nn/activations.ts";
import { add, matmul, multiply, scale, subtract } from "../nn/arithmetic.ts";
import { gather } from "../nn/indexing.ts";
import { attend, dense, MASKED, normalise, splitHeads } from "../nn/layers.ts";
import { addAxis, concat, mergeAxes, pad, reshape, slice, toFloat, transpose } from "../nn/layout.ts";
import { input, scalar, type Value } from "../nn/value.ts";
import { type Parameter, within } from "../nn/weights.ts";
import { KNOWN_SPANS, MARKS, PAIR_BUCKETS } from "./predictor-inputs.ts";

const WIDTH = 192;
const BLOCKS = 2;
const HEADS = 4;
const STEP_WIDTH = 96;
const SPAN_WIDTH = 48;
const END_WIDTH = 48;

/** The weights up to the first block. Leaving them as they are halves the time of a training step. */
export const LOWER_LAYERS = /^predictor\.(?:projection|attention0|convolution0)\./;

/** What a step needs of its piece. A grid is one slot of one piece. */
export const READING = {
  keys: ["batch*3", "words", STEP_WIDTH],
  spanScores: ["batch*3", "words", "words"],
  ends: ["batch*words", END_WIDTH],
} as const;
export type Reading = Record<keyof typeof READING, Value>;

/** Features [batch, words, any]. `dropout` is for training. */
export function readPieces(parameter: Parameter, features: Value, dropout = (x: Value): Value => x): Reading {
  const present = input("present", ["batch", "words", 1]);
  const pairBuckets = input("pairBuckets", ["words", "words"], "int32");
  const padding = addAxis(transpose(scale(subtract(scalar(1), present), MASKED)), 1); // [batch, 1, 1, words]
  const own = within(parameter, "predictor");
  /** [count, words, words] */
  const distanceBias = (name: string, count: number): Value =>
    transpose(gather(own(name, [PAIR_BUCKETS, count]), pairBuckets), [2, 0, 1]);
  /** [batch, count, words, words] */
  const pairScores = (name: string, x: Value, count: number, width: number): Value => {
    const side = (which: string): Value => splitHeads(dense(own, `${name}.${which}`, x, count * width, 0.5), count);
    const scores = matmul(scale(side("from"), 1 / Math.sqrt(width)), transpose(side("to")));
    return add(scores, distanceBias(`${name}.distance`, count));
  };

  let x = dense(own, "projection", dropout(features), WIDTH);
  for (let block = 0; block < BLOCKS; block++) {
    const [attention, convolution] = [`attention${block}`, `convolution${block}`];
    const normal = normalise(own, `${attention}.norm`, x);
    const scores = add(pairScores(attention, normal, HEADS, WIDTH / HEADS), padding);
    const attended = attend(scores, splitHeads(dense(own, `${attention}.value`, normal, WIDTH), HEADS));
    x = add(x, dropout(dense(own, `${attention}.output`, attended, WIDTH, 0.5)));

    const centre = multiply(normalise(own, `${convolution}.norm`, x), present);
    const window = concat([pad(centre, 1, 1, -1), centre, pad(centre, 1, -1, 1)], -1);
    x = add(x, dropout(dense(own, `${convolution}.output`, relu(dense(own, convolution, window, WIDTH)), WIDTH, 0.5)));
  }
  x = normalise(own, "norm", x);

  const allowed = input("allowed", ["batch", 3, "words", "words"]);
  return {
    keys: mergeAxes(splitHeads(dense(own, "keys", x, 3 * STEP_WIDTH), 3), 2),
    spanScores: mergeAxes(add(pairScores("spans", x, 3, SPAN_WIDTH), allowed), 2),
    ends: mergeAxes(dense(own, "ends", x, END_WIDTH), 2),
  };
}

/** Logits [steps, actions]. */
export function scoreActions(parameter: Parameter, { keys, spanScores, ends }: Reading): Value {
  const own = within(parameter, "predictor.step");
  const grids = input("grids", ["steps"], "int32");
  const knownEnds = gather(ends, input("knownEnds", ["steps", 2 * KNOWN_SPANS], "int32"));
  const marks = toFloat(input("marks", ["steps", "words", MARKS], "uint8"));

  const known = reshape(knownEnds, ["steps", 1, 2 * KNOWN_SPANS * END_WIDTH]);
  const gate = add(dense(own, "gate", known, STEP_WIDTH, 0.5), scalar(1));
  const placed = matmul(marks, own("marks", [MARKS, STEP_WIDTH], { deviation: 0.3 }));
  const state = relu(add(multiply(gather(keys, grids), gate), dense(own, "query", known, STEP_WIDTH, 0.5), placed));
  const bounds = dense(own, "bounds", relu(dense(own, "hidden", state, STEP_WIDTH)), 2); // [steps, words, 2]

  const grid = add(gather(spanScores, grids), slice(bounds, -1, 0, 1), transpose(slice(bounds, -1, 1, 2)));
  return reshape(grid, ["steps", "actions"]);
}
