import { createHash } from "node:crypto";
import { mkdtempDisposable, open, rename } from "node:fs/promises";
import { join } from "node:path";
import { Program, type Runtime } from "../nn/program.ts";
import { sizeOf, type Value } from "../nn/value.ts";
import type { Weights } from "../nn/weights.ts";
import { sizeOnDisk } from "./download.ts";
import { type Int8Matrix, rounded } from "./int8.ts";

/** Part of the file's name. A change to the rounding needs a new one. */
const SCHEME = "int8-1";

/** Collects the matrices of a graph as it is built, and keeps them in a file beside the checkpoint. */
export class Int8File {
  readonly #folder: string;
  readonly #file: string;
  readonly #matrices: Int8Matrix[] = [];
  #size = 0;

  /** There is a file for each set of adapters that the matrices have, and for each `part` of a model. */
  constructor(folder: string, adapters: Weights, part = "") {
    const variant = createHash("sha256").update(part);
    for (const { data } of adapters.values()) variant.update(data);
    this.#folder = folder;
    this.#file = `${SCHEME}-${variant.digest("hex").slice(0, 16)}.bin`;
  }

  /** Of a float32 matrix that depends on no input. */
  rounded(matrix: Value): Int8Matrix {
    const { bytes, scales } = rounded(matrix);
    this.#matrices.push({ bytes, scales });
    return { bytes: this.#stored(bytes, 1), scales: this.#stored(scales, 4) };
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
