// Slow results stay in a folder, so that a run can be resumed or scored again.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";

/** Without a folder, it only computes. Empty the folder after a change to the code. */
export async function kept<Result>(
  folder: string | undefined,
  key: unknown,
  compute: () => Promise<Result>,
): Promise<Result> {
  if (folder === undefined) return compute();
  const path = join(folder, createHash("sha256").update(JSON.stringify(key)).digest("hex"));
  if (existsSync(path)) return deserialize(readFileSync(path)) as Result;
  const result = await compute();
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, serialize(result));
  return result;
}
