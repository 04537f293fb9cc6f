import { type Entry, fromBufferPromise, type ZipFile } from "yauzl";
import { messageOf } from "../../shared/error.ts";
import { badInput, type Input, MAX_WHOLE_BYTES, readBytes } from "./input.ts";

/** What an archive's files may add up to. */
const MAX_UNPACKED_BYTES = 4_000_000_000;

async function unpack(input: Input, bytes: Buffer, kind: string, limit: number): Promise<[ZipFile, Entry[]]> {
  let opened: [ZipFile, Entry[]];
  try {
    const zip = await fromBufferPromise(bytes);
    opened = [zip, await Array.fromAsync(zip.eachEntry())];
  } catch (error) {
    throw badInput(input, `it is no ${kind}, is damaged or needs a password (${messageOf(error)}).`);
  }
  if (opened[1].reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0) > limit) {
    throw badInput(input, `it unpacks to more than ${(limit / 1e6).toLocaleString("en")} MB. Split it.`);
  }
  return opened;
}

/** The files of a ZIP archive, each named by its path in it. */
export async function filesInArchive(input: Input): Promise<Input[]> {
  const [zip, entries] = await unpack(input, await readBytes(input), "ZIP archive", MAX_UNPACKED_BYTES);
  return entries
    .filter(({ fileName }) => !fileName.endsWith("/"))
    .map((entry) => ({
      name: entry.fileName,
      place: `${input.place}/${entry.fileName}`,
      size: entry.uncompressedSize,
      isListed: true,
      async *open() {
        yield* await zip.openReadStreamPromise(entry);
      },
    }));
}

/** An office file is an archive that its parser unpacks whole, so its size is checked first. */
export async function readOfficeFile<Result>(
  input: Input,
  kind: string,
  parse: (bytes: Buffer) => Promise<Result>,
): Promise<Result> {
  const bytes = await readBytes(input);
  await unpack(input, bytes, kind, MAX_WHOLE_BYTES);
  return parse(bytes).catch((error: unknown) => {
    throw badInput(input, `it cannot be read as a ${kind} (${messageOf(error)}).`);
  });
}
