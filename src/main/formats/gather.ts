// From the files and folders that a user names to what is to be read.
import { existsSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import type { ImportFormat } from "../../shared/formats.ts";
import { NAMES } from "../project/layout.ts";
import { pacer } from "../text/pacer.ts";
import { hasKnownExtension } from "./detect.ts";
import { badInput, extensionOf, fileInput, type Input, inputAt, readText, unreadable } from "./input.ts";
import { parseJsonFile } from "./json-fault.ts";
import { parseObject, peek } from "./json-records.ts";
import type { RemarkLog } from "./reading.ts";
import { columnsAmong } from "./tables/columns.ts";

/** Hidden files, and what operating systems and office programs leave behind. */
const IGNORED = /(^|\/)(\.|~\$|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/;

const MAX_FILES = 1_000_000;

/** A file, or every file under a folder. Those are named by their path within it. */
export async function inputsAt(path: string, signal?: AbortSignal): Promise<Input[]> {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [await fileInput(path)];
  const inputs: Input[] = [];
  const pause = pacer(signal);
  const place = { place: path };

  async function walk(inside: string): Promise<void> {
    const folder = join(path, inside);
    if (existsSync(join(folder, NAMES.manifest))) return;
    const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
      throw unreadable(folder, error);
    });
    for (const entry of entries.filter(({ name }) => !IGNORED.test(name))) {
      await pause();
      const name = inside + entry.name;
      // A link to a folder is not followed, since it could lead in a circle.
      const stats = entry.isDirectory() ? undefined : statSync(join(path, name), { throwIfNoEntry: false });
      if (entry.isDirectory()) await walk(`${name}/`);
      else if (stats?.isFile()) inputs.push({ ...inputAt(join(path, name), stats), name, isListed: true });
      if (inputs.length > MAX_FILES)
        throw badInput(place, `it holds more than ${MAX_FILES.toLocaleString("en")} files.`);
    }
  }

  await walk("");
  if (inputs.length === 0) throw badInput(place, "the folder holds no files to import.");
  return inputs;
}

export interface Gathered {
  /** The files that define labels. */
  readonly definitions: Input[];
  /** A brat file has its text as its partner. */
  readonly files: { readonly input: Input; readonly partner?: Input }[];
}

const BY_NUMBER = new Intl.Collator("en", { numeric: true });

/** The formats that take a file as prose or rows, whatever it seems to hold. */
const LITERAL_FORMATS = new Set<ImportFormat | undefined>([
  "text",
  "lines",
  "markdown",
  "html",
  "csv",
  "json-rows",
  "jsonl",
]);

/** Unpacks archives, sets label files aside, and pairs each brat file with its text. */
export async function gather(
  named: readonly Input[],
  format: ImportFormat | undefined,
  log: RemarkLog,
  signal?: AbortSignal,
): Promise<Gathered> {
  const inputs = (await Array.fromAsync(named, unpacked))
    .flat()
    .filter(({ name, isListed }) => !isListed || !IGNORED.test(name));
  const stemOf = ({ place }: Input): string => place.replace(/\.\w+$/, "");
  const takesBrat = format === undefined || format === "brat";
  const withExtension = (extension: string): Map<string, Input> =>
    new Map(
      takesBrat
        ? inputs.filter((input) => extensionOf(input) === extension).map((input) => [stemOf(input), input])
        : [],
    );
  const [texts, annotations] = [withExtension(".txt"), withExtension(".ann")];

  const gathered: Gathered = { definitions: [], files: [] };
  const pause = pacer(signal);
  for (const input of inOrder(inputs)) {
    await pause();
    const extension = extensionOf(input);
    if (takesBrat && extension === ".ann") {
      gathered.files.push({ input, partner: texts.get(stemOf(input)) ?? (await beside(input, ".txt")) });
    } else if (takesBrat && extension === ".txt" && (format || annotations.has(stemOf(input)))) {
      if (!annotations.has(stemOf(input)))
        gathered.files.push({ input: (await beside(input, ".ann")) ?? input, partner: input });
    } else if (format === "labels" || (!LITERAL_FORMATS.has(format) && (await definesLabels(input)))) {
      gathered.definitions.push(input);
    } else if (!input.isListed || hasKnownExtension(input)) {
      gathered.files.push({ input: LITERAL_FORMATS.has(format) ? input : checkedIfLabels(input) });
    } else {
      log.problem(
        `${input.place}: it is left out, as Tercet does not read ${extension ? `${extension} files` : "files without an extension"}.`,
      );
    }
  }
  return gathered;
}

/** The files that were named keep their order, and those of folders follow by name. */
function inOrder(inputs: readonly Input[]): Input[] {
  const { named = [], listed = [] } = Object.groupBy(inputs, ({ isListed }) => (isListed ? "listed" : "named"));
  return [...named, ...listed.sort((a, b) => BY_NUMBER.compare(a.place, b.place))];
}

async function unpacked(input: Input): Promise<Input[]> {
  if (extensionOf(input) !== ".zip") return [input];
  const { filesInArchive } = await import("./archive.ts");
  return filesInArchive(input);
}

async function beside({ path }: Input, extension: string): Promise<Input | undefined> {
  const other = path?.replace(/\.\w+$/, extension);
  return other && existsSync(other) ? fileInput(other) : undefined;
}

const MAX_LABEL_FILE_BYTES = 5_000_000;

async function definesLabels(input: Input): Promise<boolean> {
  const extension = extensionOf(input);
  if (extension === ".conf") return !input.isListed || basename(input.name) === "annotation.conf";
  if (input.size === 0 || input.size > MAX_LABEL_FILE_BYTES || (extension !== ".xml" && extension !== ".json"))
    return false;
  try {
    const { head } = await peek(input);
    if (extension === ".xml") return /<View[\s>]/.test(await readText(input));
    const value = head.startsWith("{") && parseObject(await readText(input));
    const { isLabelObject } = await import("./label-files.ts");
    return value && columnsAmong(Object.keys(value)).text === undefined && isLabelObject(value);
  } catch {
    // Whatever is wrong with it is reported when it is read as documents.
    return false;
  }
}

/**
 * A file that is named like one of labels, and is not JSON, would be read as a document a line and blamed for its
 * first. Instead, reading it fails at the faulty line.
 */
function checkedIfLabels(input: Input): Input {
  if (!/(?:rel2id|pid2name|rel_info)\.json$/i.test(input.name) || input.size === 0) return input;
  return {
    ...input,
    async *open() {
      parseJsonFile(input, await readText(input));
      yield* input.open();
    },
  };
}
