import { createHash } from "node:crypto";
import { mkdtempDisposable, open, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { Program, type Runtime } from "../nn/program.ts";
import { sizeOf, type Value } from "../nn/value.ts";
import type { Weights } from "../nn/weights.ts";
import { sizeOnDisk } from "./download.ts";
import { type Int8Matrix, rounded } from "./int8.ts";

/** Part of the file's name. A change to the rounding needs a new one. */
const SCHEME = "int8-1";
const STAGING = "rounding-";
const DAY_MS = 86_400_000;

/** Nothing tells which files other features, or other versions of Tercet, still want. So they go when long unused. */
function daysToKeep(name: string): number | undefined {
  if (/^int8-\d+-[\da-f]+\.bin$/.test(name)) return 30;
  // A process that was killed while it rounded leaves one of these.
  return name.startsWith(STAGING) ? 1 : undefined;
}

async function deleteUnused(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const [path, days] = [join(folder, name), daysToKeep(name)];
    if (days && Date.now() - (await stat(path)).mtimeMs > days * DAY_MS) await rm(path, { recursive: true });
  }
}

/** The folder may be read-only or full, and other processes may be changing it. */
function ignoreFileSystem(error: unknown): void {
  if (!(error instanceof Error && "errno" in error)) throw error;
}

/** Collects the matrices of a graph as it is built, and keeps them in a file beside the checkpoint. */
export class Int8File {
  readonly #folder: string;
  readonly #file: string;
  readonly #matrices: Int8Matrix[] = [];
  #size = 0;
  /** Stands in for a file that could not be written. */
  #content?: Buffer;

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

  /**
   * Call this before compiling. It writes the file unless it is there, whole or not at all. Where it cannot, the
   * matrices become constants of the graph.
   */
  async store(runtime: Runtime): Promise<void> {
    const [path, now] = [join(this.#folder, this.#file), new Date()];
    const isStored = async (): Promise<boolean> => (await sizeOnDisk(path)) === this.#size;
    await utimes(path, now, now).catch(ignoreFileSystem);
    await deleteUnused(this.#folder).catch(ignoreFileSystem);
    if (await isStored()) return;
    try {
      await using staged = await mkdtempDisposable(join(this.#folder, STAGING));
      {
        await using file = await open(join(staged.path, this.#file), "ax");
        for await (const part of this.#parts(runtime)) await file.appendFile(part);
        await file.sync();
      }
      // Another process may have finished first, and be reading its file.
      if (!(await isStored())) await rename(join(staged.path, this.#file), path);
    } catch (error) {
      ignoreFileSystem(error);
      if (!(await isStored())) this.#content = Buffer.concat(await Array.fromAsync(this.#parts(runtime)));
    }
  }

  async *#parts(runtime: Runtime): AsyncGenerator<Uint8Array> {
    for (const matrix of this.#matrices) {
      await using program = await Program.compile(matrix, runtime, this.#folder);
      const { bytes, scales } = await program.run({});
      for (const { data } of [bytes, scales]) yield new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    }
  }

  #stored({ shape, type }: Value, bytesEach: number): Value {
    const [offset, length] = [this.#size, bytesEach * sizeOf(shape.map(Number))];
    this.#size += length;
    const source = (): Value["source"] =>
      this.#content
        ? { kind: "constant", data: this.#content.subarray(offset, offset + length) }
        : { kind: "external", file: this.#file, offset, length };
    return {
      shape,
      type,
      get source() {
        return source();
      },
    };
  }
}
