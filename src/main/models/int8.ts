// Products in 8-bit integers, with a scale for each token and each output. A transformer has a few huge
// activations, which would leave no precision for the others. So both factors are first turned by the same Hadamard
// matrix, which spreads them out and does not change the product (Ashkboos and others, 2024).
import { add, divide, matmul, multiply, scale } from "../nn/arithmetic.ts";
import { mergeAxes, reshape, reshapeLike, transpose } from "../nn/layout.ts";
import { constant, fixedSize, integers, operator, scalar, type Value } from "../nn/value.ts";

export type Precision = "int8" | "float32";

/** [inputs, outputs] and [outputs] */
export type Int8Matrix = Record<"bytes" | "scales", Value>;

const BLOCK = 64;
/** Without VNNI, x86 adds two products in 16 bits. Weights up to 64 cannot overflow them. */
const [WEIGHT_LEVELS, ACTIVATION_LEVELS] = [64, 127];

const signAt = (bits: number): number => (bits === 0 ? 1 : -signAt(bits & (bits - 1)));
const HADAMARD = constant({
  shape: [BLOCK, BLOCK],
  data: new Float32Array(BLOCK ** 2).map((_, at) => signAt(Math.floor(at / BLOCK) & at) / Math.sqrt(BLOCK)),
});
const ZERO: Value = { shape: [], type: "uint8", source: { kind: "constant", data: Uint8Array.of(128) } };

/** Turns each row, and scales it to at most 1. */
function spread(x: Value): Record<"rows" | "peaks", Value> {
  if (fixedSize(x, -1) % BLOCK !== 0) throw new Error(`its widths are not multiples of ${BLOCK}`);
  const turned = reshapeLike(matmul(reshape(x, ["blocks", BLOCK]), HADAMARD), x);
  const largest = operator("ReduceMax", [operator("Abs", [turned]), integers([-1])], { shape: x.shape.with(-1, 1) });
  const peaks = add(largest, scalar(1e-20));
  return { rows: divide(turned, peaks), peaks };
}

/** Of a float32 matrix [outputs, inputs]. */
export function rounded(matrix: Value): Int8Matrix {
  const { rows, peaks } = spread(matrix);
  const levels = operator("Round", [scale(rows, WEIGHT_LEVELS)]);
  const bytes = transpose(operator("Cast", [levels], { type: "int8", attributes: { to: 3 } }));
  return { bytes, scales: mergeAxes(scale(peaks, 1 / WEIGHT_LEVELS), 2) };
}

/** An activation is rounded once, however many matrices it meets. */
const activations = new WeakMap<Value, ReturnType<typeof spread>>();

/** Multiplies the last axis by the matrix. No gradient flows through it. */
export function int8Product(x: Value, { bytes, scales }: Int8Matrix): Value {
  const step = scalar(1 / ACTIVATION_LEVELS);
  const { rows, peaks } = activations.getOrInsertComputed(x, () => {
    const parts = spread(x);
    return { ...parts, rows: operator("QuantizeLinear", [parts.rows, step, ZERO], { type: "uint8" }) };
  });
  const result = { shape: x.shape.with(-1, fixedSize(scales, 0)), type: "float32" } as const;
  return multiply(operator("com.microsoft.MatMulIntegerToFloat", [rows, bytes, step, scales, ZERO], result), peaks);
}
