// The SAOKE sentences of dair-iitd/moie, one fact to a line: sentence, relation, head, tail.
import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { joinWords } from "../../src/shared/words.ts";
import type { Fact } from "./score.ts";

export type Split = "train" | "dev" | "test";

export interface SaokeSentence {
  /** Raw text: the file's word boundaries are taken out. */
  readonly text: string;
  readonly facts: readonly Fact[];
}

/** The file's line for a sentence that states nothing. */
const NO_FACT = "_,_,_";

function withoutSpaces(text: string): string {
  return text.replaceAll(/\s/g, "");
}

export function splitOf(text: string): Split {
  const tenth = hash("sha256", withoutSpaces(text), "buffer").readUInt32BE() % 10;
  return tenth < 8 ? "train" : tenth === 8 ? "dev" : "test";
}

export function parseSaoke(content: string): Record<Split, SaokeSentence[]> {
  const rows = content.split("\n").flatMap((line) => (line.trim() ? [line.split("\t")] : []));
  const splits: Record<Split, SaokeSentence[]> = { train: [], dev: [], test: [] };
  for (const group of Map.groupBy(rows, ([sentence]) => withoutSpaces(sentence!)).values()) {
    const text = joinWords(group[0]![0]!.trim().split(/\s+/));
    const facts = group.map((row): Fact => {
      if (row.length !== 4) throw new Error(`A line of SAOKE has ${row.length} fields, not 4: ${row.join("\t")}`);
      return [withoutSpaces(row[1]!), withoutSpaces(row[2]!), withoutSpaces(row[3]!)];
    });
    splits[splitOf(text)].push({ text, facts: facts.filter((fact) => fact.join() !== NO_FACT) });
  }
  return splits;
}

export function readSaoke(file: string): Record<Split, SaokeSentence[]> {
  return parseSaoke(readFileSync(file, "utf8"));
}
