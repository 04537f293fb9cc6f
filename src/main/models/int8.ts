// Matrices in 8 bits, with a scale for each block of a row. ONNX Runtime rounds the activations in the same blocks, so
// the few huge activations of a language model spoil only their own block.
import { mkdtempDisposable, open, rename } from "node:fs/promises";
import { join } from "node:path";
import { add, divide, scale } from "../nn/arithmetic.ts";
import { reshape } from "../nn/layout.ts";
import { Program, type Runtime } from "../nn/program.ts";
import { fixedSize, integers, operator, scalar, sizeOf, type Value } from "../nn/value.ts";
import { sizeOnDisk } from "./download.ts";

const BLOCK = 64;
const [LARGEST, ZERO] = [127, 128];
const INT8_ACTIVATIONS = 4;

function rounded(matrix: Value): Record<"bytes" | "scales", Value> {
  const [outputs, blocks] = [fixedSize(matrix, 0), fixedSize(matrix, 1) / BLOCK];
  if (!Number.isInteger(blocks)) throw new Error(`its widths are not multiples of ${BLOCK}`);
  const parts = reshape(matrix, [outputs, blocks, BLOCK]);
  const peaks = operator("ReduceMax", [operator("Abs", [parts]), integers([-1])], { shape: [outputs, blocks, 1] });
  const scales = add(scale(peaks, 1 / LARGEST), scalar(1e-20));
  const levels = operator("Round", [add(divide(parts, scales), scalar(ZERO))]);
  const bytes = operator("Cast", [levels], { type: "uint8", attributes: { to: 2 } });
  return { bytes, scales: reshape(scales, [outputs, blocks]) };
}

/** Collects the matrices of a graph as it is built, and keeps them in a file beside the checkpoint. */
export class Int8Matrices {
  readonly #folder: string;
  readonly #file: string;
  readonly #matrices: ReturnType<typeof rounded>[] = [];
  #size = 0;

  /** `variant` must differ whenever the matrices do. */
  constructor(folder: string, variant: string) {
    this.#folder = folder;
    this.#file = `int8-${BLOCK}-${variant}.bin`;
  }

  /** Multiplies the last axis by a float32 matrix [outputs, inputs] that depends on no input. */
  linear(x: Value, matrix: Value): Value {
    const { bytes, scales } = rounded(matrix);
    this.#matrices.push({ bytes, scales });
    const [N, K] = [fixedSize(matrix, 0), fixedSize(matrix, 1)];
    return operator("com.microsoft.MatMulNBits", [x, this.#stored(bytes, 1), this.#stored(scales, 4)], {
      shape: x.shape.with(-1, N),
      attributes: { K, N, bits: 8, block_size: BLOCK, accuracy_level: INT8_ACTIVATIONS },
    });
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
