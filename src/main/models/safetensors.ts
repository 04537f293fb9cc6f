// The safetensors format: a 64-bit length, a JSON header of that length, then the tensors' bytes.
import { open, readFile } from "node:fs/promises";
import { z } from "zod";
import { messageOf, TercetError } from "../../shared/error.ts";
import { sizeOf, type Value } from "../nn/value.ts";
import type { Weights } from "../nn/weights.ts";

const LENGTH_BYTES = 8;
const MAX_HEADER_BYTES = 10_000_000;

const TYPES: Partial<Record<string, StoredTensor["type"]>> = { F32: "float32", F16: "float16", BF16: "bfloat16" };

const count = z.int().nonnegative();
const metadataSchema = z.record(z.string(), z.string()).default({});
const entriesSchema = z.record(
  z.string(),
  z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) }),
);

/** Where a tensor lies, in bytes from the start of the file. */
export interface StoredTensor {
  readonly shape: readonly number[];
  readonly offset: number;
  readonly length: number;
  readonly type: "float32" | "float16" | "bfloat16";
}

export interface Header {
  readonly metadata: Readonly<Record<string, string>>;
  /** Tensors of other types are left out. */
  readonly tensors: ReadonlyMap<string, StoredTensor>;
}

export async function readHeader(path: string): Promise<Header> {
  try {
    await using file = await open(path);
    const read = async (position: number, length: number): Promise<Buffer> =>
      (await file.read(Buffer.alloc(length), { position })).buffer;
    const { size } = await file.stat();
    const headerBytes = Number((await read(0, LENGTH_BYTES)).readBigUInt64LE());
    const dataStart = LENGTH_BYTES + headerBytes;
    if (headerBytes > MAX_HEADER_BYTES || dataStart > size) throw new Error("it is not a safetensors file");

    const header = JSON.parse((await read(LENGTH_BYTES, headerBytes)).toString()) as Record<string, unknown>;
    const { __metadata__: metadata, ...entries } = header;
    const tensors = new Map<string, StoredTensor>();
    for (const [
      name,
      {
        dtype,
        shape,
        data_offsets: [start, end],
      },
    ] of Object.entries(entriesSchema.parse(entries))) {
      if (dataStart + end > size) throw new Error(`it ends before the tensor "${name}" does`);
      const type = TYPES[dtype];
      if (!type) continue;
      if (end - start !== (type === "float32" ? 4 : 2) * sizeOf(shape))
        throw new Error(`the size of "${name}" does not fit its shape`);
      tensors.set(name, { shape, offset: dataStart + start, length: end - start, type });
    }
    return { metadata: metadataSchema.parse(metadata), tensors };
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new TercetError("damaged-file", `Cannot read the weights in ${path}: ${cause}`, { cause: error });
  }
}

export async function readSafetensors(path: string): Promise<Weights> {
  const { tensors } = await readHeader(path);
  const bytes = await readFile(path);
  const weights = Array.from(tensors, ([name, { shape, offset, length, type }]) => {
    if (type === "bfloat16") throw new TercetError("damaged-file", `Cannot read "${name}" in ${path}: it is bfloat16`);
    const { buffer } = new Uint8Array(bytes.subarray(offset, offset + length));
    const data = type === "float16" ? new Float32Array(new Float16Array(buffer)) : new Float32Array(buffer);
    return [name, { shape, data }] as const;
  });
  return new Map(weights);
}

export function toSafetensors(weights: Weights, metadata: Header["metadata"], half = false): Buffer {
  const header: Record<string, unknown> = { __metadata__: metadata };
  let end = 0;
  const parts = Array.from(weights, ([name, { shape, data: full }]) => {
    const data = half ? new Float16Array(full) : full;
    header[name] = { dtype: half ? "F16" : "F32", shape, data_offsets: [end, (end += data.byteLength)] };
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  });
  const json = Buffer.from(JSON.stringify(header));
  // Spaces pad the header so that the tensors are aligned.
  const prefix = Buffer.alloc(LENGTH_BYTES + Math.ceil(json.length / 8) * 8, " ");
  prefix.writeBigUInt64LE(BigInt(prefix.length - LENGTH_BYTES));
  json.copy(prefix, LENGTH_BYTES);
  return Buffer.concat([prefix, ...parts]);
}

/** A stored tensor as a node of a graph. The program must be compiled with the folder of `file`. */
export function storedValue(file: string, { shape, offset, length, type }: StoredTensor): Value {
  return { shape, type, source: { kind: "external", file, offset, length } };
}
