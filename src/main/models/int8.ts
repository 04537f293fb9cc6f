// Products in 8-bit integers, with a scale for each token and each output. A language model has a few huge
// activations, which would leave no precision for the others. So both factors are first turned by the same Hadamard
// matrix, which spreads them out and does not change the product (Ashkboos and others, 2024).
import { mkdtempDisposable, open, rename } from "node:fs/promises";
import { join } from "node:path";
import { add, divide, matmul, multiply, scale } from "../nn/arithmetic.ts";
import { mergeAxes, reshape, reshapeLike, transpose } from "../nn/layout.ts";
import { Program, type Runtime } from "../nn/program.ts";
import { constant, fixedSize, integers, operator, scalar, sizeOf, type Value } from "../nn/value.ts";
import { sizeOnDisk } from "./download.ts";

/** Part of the file's name. A change to the rounding needs a new one. */
const SCHEME = "int8-1";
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

function rounded(matrix: Value): Record<"bytes" | "scales", Value> {
  const { rows, peaks } = spread(matrix);
  const levels = operator("Round", [scale(rows, WEIGHT_LEVELS)]);
  const bytes = transpose(operator("Cast", [levels], { type: "int8", attributes: { to: 3 } }));
  return { bytes, scales: mergeAxes(scale(peaks, 1 / WEIGHT_LEVELS), 2) };
}

/** Collects the matrices of a graph as it is built, and keeps them in a file beside the checkpoint. */
export class Int8Matrices {
  readonly #folder: string;
  readonly #file: string;
  readonly #matrices: ReturnType<typeof rounded>[] = [];
  readonly #inputs = new Map<Value, ReturnType<typeof spread>>();
  #size = 0;

  /** `variant` must differ whenever the matrices do. */
  constructor(folder: string, variant: string) {
    this.#folder = folder;
    this.#file = `${SCHEME}-${variant}.bin`;
  }

  /** Multiplies the last axis by a float32 matrix [outputs, inputs] that depends on no input. */
  linear(x: Value, matrix: Value): Value {
    const { bytes, scales } = rounded(matrix);
    this.#matrices.push({ bytes, scales });
    const step = scalar(1 / ACTIVATION_LEVELS);
    const { rows, peaks } = this.#inputs.getOrInsertComputed(x, () => {
      const parts = spread(x);
      return { ...parts, rows: operator("QuantizeLinear", [parts.rows, step, ZERO], { type: "uint8" }) };
    });
    const factors = [rows, this.#stored(bytes, 1), step, this.#stored(scales, 4), ZERO];
    const shape = x.shape.with(-1, fixedSize(matrix, 0));
    return multiply(operator("com.microsoft.MatMulIntegerToFloat", factors, { shape, type: "float32" }), peaks);
  }

  /** Writes the file unless it is there. It appears whole or not at all. */
  async store(runtime: Runtime): Promise<void> {
    const path = join(this.#folder, this.#file);
    if ((await sizeOnDisk(path)) === this.#size) return;
    await using staged = await mkdtempDisposable(join(this.#folder, "rounding-"));
    {
      await using file = await open(join(staged.path, this.#file), "ax");
      for (const matrix of this.#matrices) {
        await using program = await Program.compile(matrix, runtime, this.#folder);
        const { bytes, scales } = await program.run({});
        await file.writev([bytes.data, scales.data]);
      }
      await file.sync();
    }
    await rename(join(staged.path, this.#file), path);
  }

  #stored({ shape, type }: Value, bytesEach: number): Value {
    const [offset, length] = [this.#size, bytesEach * sizeOf(shape.map(Number))];
    this.#size += length;
    return { shape, type, source: { kind: "external", file: this.#file, offset, length } };
  }
}
