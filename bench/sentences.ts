// Sentences to time on.
import { seededRandom, shuffled } from "../src/main/nn/random.ts";
import { readLines } from "./labels/datasets.ts";

/** The sentences of an LSOIE test set, each once, in a fixed random order. Nothing was tuned to them. */
export function lsoieSentences(data: string, domain: "wiki" | "sci"): string[] {
  const sentences = readLines(data, "lsoie", `${domain}.test.tsv`).map((line) => line.split("\t")[0]!);
  return shuffled([...new Set(sentences)], seededRandom(1));
}
