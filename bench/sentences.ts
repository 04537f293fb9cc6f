// Sentences to time on.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { seededRandom, shuffled } from "../src/main/nn/random.ts";

export function linesOf(...path: string[]): string[] {
  return readFileSync(join(...path), "utf8")
    .trim()
    .split("\n");
}

/** The sentences of an LSOIE test set, each once, in a fixed random order. Nothing was tuned to them. */
export function lsoieSentences(data: string, domain: "wiki" | "sci"): string[] {
  const sentences = linesOf(data, "lsoie", `${domain}.test.tsv`).map((line) => line.split("\t")[0]!);
  return shuffled([...new Set(sentences)], seededRandom(1));
}
