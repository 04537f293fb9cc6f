import { layerNorm, softmax, softplus } from "./activations.ts";
import { add, divide, exp, matmul, multiply, scale, subtract, sum } from "./arithmetic.ts";
import { repeatLike } from "./indexing.ts";
import { reshape, transpose } from "./layout.ts";
import { fixedSize, integers, operator, scalar, type Value } from "./value.ts";
import type { Parameter } from "./weights.ts";

/** Added to a score, this takes it out of a softmax. It is finite so that gradients stay numbers. */
export const MASKED = -1e4;

/** A linear layer over the last axis. `gain` scales its starting weights. */
export function dense(parameter: Parameter, name: string, x: Value, width: number, gain = 1): Value {
  const inputs = fixedSize(x, -1);
  const weight = parameter(`${name}.weight`, [inputs, width], { deviation: gain / Math.sqrt(inputs) });
  return add(matmul(x, weight), parameter(`${name}.bias`, [width]));
}

export function normalise(parameter: Parameter, name: string, x: Value, epsilon = 1e-5): Value {
  const shape = [fixedSize(x, -1)];
  return layerNorm(x, parameter(`${name}.weight`, shape, { mean: 1 }), parameter(`${name}.bias`, shape), epsilon);
}

/** [batch, length, width] to [batch, heads, length, width / heads] */
export function splitHeads(x: Value, heads: number): Value {
  return transpose(reshape(x, [...x.shape.slice(0, 2), heads, fixedSize(x, 2) / heads]), [0, 2, 1, 3]);
}

/**
 * Rotary positions (Su and others, 2021): turns each head of [batch, length, width] by its token's position, int64
 * [batch, length]. Cosines and sines are [positions, half a head].
 */
export function rotate(x: Value, positions: Value, cosines: Value, sines: Value): Value {
  return operator("com.microsoft.RotaryEmbedding", [x, positions, cosines, sines], {
    backward: [(gradient) => rotate(gradient, positions, cosines, scale(sines, -1))],
  });
}

/**
 * A softmax adds up in vector lanes, so its last bit depends on where a sequence lies in its row. Rounding to 8 bits
 * would blow that up, and a result would depend on the rest of its batch. A product adds up in order.
 */
function mixInOrder(scores: Value, values: Value): Value {
  const largest = operator("ReduceMax", [scores, integers([-1])], { shape: scores.shape.with(-1, 1) });
  const weights = exp(subtract(scores, largest));
  return divide(matmul(weights, values), matmul(weights, repeatLike(scalar(1), values)));
}

/** Scores [batch, heads, length, length] and split values give [batch, length, width]. */
export function attend(scores: Value, values: Value, isInOrder = false): Value {
  const mixed = transpose(isInOrder ? mixInOrder(scores, values) : matmul(softmax(scores), values), [0, 2, 1, 3]);
  return reshape(mixed, [...mixed.shape.slice(0, 2), fixedSize(mixed, 2) * fixedSize(mixed, 3)]);
}

/** The weighted sum of the logistic losses of logits against probabilities. */
export function logisticLoss(logits: Value, targets: Value, weights: Value): Value {
  const total = sum(multiply(subtract(softplus(logits), multiply(logits, targets)), weights));
  return reshape(total, [1]);
}
