import { setImmediate } from "node:timers/promises";
import { type JsonFormat, parseJson, readVerified } from "./json-file.ts";
import { type FileRef, Shard } from "./stored.ts";

// A shard's JSON has the documents on its first line and then a line for each sentence, so it can be parsed in parts.

const LINE_FEED = 10;

/** About two milliseconds of parsing. */
const SLICE_SENTENCES = 100;

/** Where the line feeds are: one before each sentence, and one after the last. Format 1 wrote none. */
function lineEnds(bytes: Buffer): number[] {
  const ends: number[] = [];
  for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1)) ends.push(at);
  return ends;
}

/** The JSON of the sentences from `first` up to `end`, with commas only between them. */
function sentencesIn(bytes: Buffer, ends: readonly number[], first: number, end: number): string {
  return bytes.toString("utf8", ends[first], ends[end]).replace(/,$/, "");
}

/** Parsing lets other events through, so that a shard that loads holds up no key. */
export const SHARD_FORMAT: JsonFormat<Shard> = {
  stringify({ documents, sentences }) {
    const lines = sentences.map((sentence) => `\n${JSON.stringify(sentence)}`);
    return `{"documents":${JSON.stringify(documents)},"sentences":[${lines.join(",")}\n]}`;
  },

  async parse(path, bytes) {
    const ends = lineEnds(bytes);
    if (ends.length === 0) return parseJson(path, Shard, bytes.toString());
    const shard = parseJson(path, Shard, `${bytes.toString("utf8", 0, ends[0])}]}`);
    for (let first = 0; first < ends.length - 1; first += SLICE_SENTENCES) {
      const slice = sentencesIn(bytes, ends, first, Math.min(first + SLICE_SENTENCES, ends.length - 1));
      shard.sentences.push(...parseJson(path, Shard, `{"documents":[],"sentences":[${slice}]}`).sentences);
      await setImmediate();
    }
    return shard;
  },
};

/** A shard's documents with only the sentences at `indexes`. Nothing if the file cannot be read in parts. */
export async function readPart(path: string, file: FileRef, indexes: readonly number[]): Promise<Shard | undefined> {
  const bytes = await readVerified(path, file.checksum);
  const ends = lineEnds(bytes);
  if (ends.length === 0) return undefined;
  const sentences = indexes.map((index) => sentencesIn(bytes, ends, index, index + 1));
  return parseJson(path, Shard, `${bytes.toString("utf8", 0, ends[0])}${sentences.join(",")}]}`);
}
