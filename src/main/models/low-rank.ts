// Low-rank adapters (Hu and others, 2022): a matrix [outputs, inputs] is updated by the product of two thin ones.
import { add, matmul } from "../nn/arithmetic.ts";
import { transpose } from "../nn/layout.ts";
import type { Value } from "../nn/value.ts";
import type { Parameter } from "../nn/weights.ts";

/** [rank, inputs] and [outputs, rank] */
export type Update = Record<"down" | "up", Value>;

/** The update of the matrix of this name, if it has one. */
export type Updates = (name: string, outputs: number, inputs: number) => Update | undefined;

export function lowRank(parameter: Parameter, name: string, outputs: number, inputs: number, rank: number): Update {
  const down = parameter(`${name}.down`, [rank, inputs], { deviation: 1 / Math.sqrt(inputs) });
  return { down, up: parameter(`${name}.up`, [outputs, rank]) };
}

export function updated(matrix: Value, update?: Update): Value {
  return update ? add(matrix, matmul(update.up, update.down)) : matrix;
}

/** Multiplies the last axis by an updated matrix. */
export function project(x: Value, matrix: Value, update?: Update): Value {
  const through = (factor: Value, from = x): Value => matmul(from, transpose(factor));
  // A fixed update is folded into the matrix once. One in training stays apart, which spares the matrix's gradient.
  if (!update || update.up.source.kind === "constant") return through(updated(matrix, update));
  return add(through(matrix), through(update.up, through(update.down)));
}
