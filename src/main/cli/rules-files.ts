// The files that the commands for rules read and write.
import { access, constants, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { messageOf, TercetError } from "../../shared/error.ts";
import { DEFAULT_LISTS } from "../../shared/rule-default-lists.ts";
import { WordLists } from "../../shared/rule-lists.ts";
import { badInput, fileInput, readText } from "../formats/input.ts";
import { causeOf } from "../project/system-error.ts";

/** A JSON object whose fields replace those of `defaults`. */
export async function readOverrides<Shape extends z.ZodRawShape>(
  path: string,
  schema: z.ZodObject<Shape>,
  defaults: z.infer<z.ZodObject<Shape>>,
): Promise<z.infer<z.ZodObject<Shape>>> {
  const input = await fileInput(path);
  const text = await readText(input);
  try {
    const given = z.record(z.string(), z.unknown()).parse(JSON.parse(text));
    return schema.strict().parse({ ...defaults, ...given });
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const cause = issue
      ? [issue.path.join("."), issue.message].filter(Boolean).join(": ")
      : `this is not JSON (${messageOf(error)})`;
    throw badInput(input, `${cause}.`);
  }
}

export async function readLists(path?: string): Promise<WordLists> {
  return path === undefined ? DEFAULT_LISTS : readOverrides(path, WordLists, DEFAULT_LISTS);
}

/** Fails now, and not after the models have worked. */
export async function checkWritable(...paths: readonly (string | undefined)[]): Promise<void> {
  for (const path of paths.filter((each) => each !== undefined)) {
    const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
    const cause = isFolder ? "it is a folder" : await access(dirname(path), constants.W_OK).catch(causeOf);
    if (cause) throw new TercetError("bad-input", `Cannot write ${path}: ${cause}.`);
  }
}
