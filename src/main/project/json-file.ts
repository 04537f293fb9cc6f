import { hash } from "node:crypto";
import { constants, readFile } from "node:fs/promises";
import { type Adapter, Low } from "lowdb";
import { z } from "zod";
import { TercetError } from "../../shared/error.ts";
import { writeDurably } from "./durable-file.ts";
import { causeOf } from "./system-error.ts";

function damaged(path: string, cause: string): TercetError {
  return new TercetError("damaged-file", `${path} is damaged: ${cause}.`);
}

export async function readVerified(path: string, checksum: string | undefined): Promise<Buffer> {
  // The files that a manifest names must be the project's own, not links to elsewhere.
  const flag = constants.O_RDONLY | (checksum ? constants.O_NOFOLLOW : 0);
  const bytes = await readFile(path, { flag }).catch((error: unknown) => {
    throw damaged(path, causeOf(error));
  });
  if (checksum && hash("sha256", bytes) !== checksum) throw damaged(path, "its checksum does not match");
  return bytes;
}

export function parseJson<Data>(path: string, schema: z.ZodType<Data>, json: string): Data {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    throw damaged(path, "it is not JSON");
  }
  // Unlike parsing, validating makes no copy, and a copy takes half as much memory again as JSON.parse's objects.
  if (!z.validate(schema, data)) throw damaged(path, "it lacks the expected fields");
  return data as Data;
}

/** How a kind of JSON file is laid out, if a schema does not say enough. */
export interface JsonFormat<Data> {
  stringify(data: Data): string;
  parse(path: string, bytes: Buffer): Data | Promise<Data>;
}

type Format<Data> = z.ZodType<Data> | JsonFormat<Data>;

/** A lowdb adapter that validates what it reads, flushes what it writes, and never takes a missing file as empty. */
class CheckedFile<Data> implements Adapter<Data> {
  readonly #path: string;
  readonly #format: JsonFormat<Data>;
  readonly #checksum: string | undefined;
  written = { checksum: "", bytes: 0 };

  constructor(path: string, format: Format<Data>, checksum?: string) {
    this.#path = path;
    this.#format =
      "stringify" in format
        ? format
        : { stringify: JSON.stringify, parse: (_, bytes) => parseJson(path, format, bytes.toString()) };
    this.#checksum = checksum;
  }

  async read(): Promise<Data> {
    return this.#format.parse(this.#path, await readVerified(this.#path, this.#checksum));
  }

  async write(data: Data): Promise<void> {
    const bytes = Buffer.from(this.#format.stringify(data));
    await writeDurably(this.#path, bytes);
    this.written = { checksum: hash("sha256", bytes), bytes: bytes.length };
  }
}

export async function readJson<Data>(path: string, format: Format<Data>, checksum?: string): Promise<Data> {
  const store = new Low<Data | null>(new CheckedFile<Data | null>(path, format, checksum), null);
  await store.read();
  return store.data!;
}

export async function writeJson<Data>(
  path: string,
  format: Format<Data>,
  data: Data,
): Promise<{ checksum: string; bytes: number }> {
  const file = new CheckedFile(path, format);
  await new Low(file, data).write();
  return file.written;
}
