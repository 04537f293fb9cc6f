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

/** A lowdb adapter that validates what it reads, flushes what it writes, and never takes a missing file as empty. */
class CheckedFile<Data> implements Adapter<Data> {
  readonly #path: string;
  readonly #schema: z.ZodType<Data>;
  readonly #checksum: string | undefined;
  written = { checksum: "", bytes: 0 };

  constructor(path: string, schema: z.ZodType<Data>, checksum?: string) {
    this.#path = path;
    this.#schema = schema;
    this.#checksum = checksum;
  }

  async read(): Promise<Data> {
    const bytes = await readVerified(this.#path, this.#checksum);
    let data: unknown;
    try {
      data = JSON.parse(bytes.toString());
    } catch {
      throw damaged(this.#path, "it is not JSON");
    }
    // Unlike parsing, validating makes no copy, and a copy takes half as much memory again as JSON.parse's objects.
    if (!z.validate(this.#schema, data)) throw damaged(this.#path, "it lacks the expected fields");
    return data as Data;
  }

  async write(data: Data): Promise<void> {
    const bytes = Buffer.from(JSON.stringify(data));
    await writeDurably(this.#path, bytes);
    this.written = { checksum: hash("sha256", bytes), bytes: bytes.length };
  }
}

export async function readJson<Data>(path: string, schema: z.ZodType<Data>, checksum?: string): Promise<Data> {
  const store = new Low<Data | null>(new CheckedFile<Data | null>(path, schema, checksum), null);
  await store.read();
  return store.data!;
}

export async function writeJson<Data>(
  path: string,
  schema: z.ZodType<Data>,
  data: Data,
): Promise<{ checksum: string; bytes: number }> {
  const file = new CheckedFile(path, schema);
  await new Low(file, data).write();
  return file.written;
}
