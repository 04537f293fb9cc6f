// The Disease set: does a sentence say that a chemical induces a disease?
import type { Verifier } from "../../src/main/extraction/labelled/verifier.ts";
import { type PairInSentence, questionAbout, type Readings } from "../../src/main/rules/explanation-head.ts";
import { wordsOf } from "../../src/shared/rule-clause.ts";
import { type Part, readLines } from "../labels/datasets.ts";
import { kept } from "./kept.ts";

/** The label's own template, which every row reads. */
export const TEMPLATE = "[X] causes [Y]";
export const EXPLANATIONS = 6;
const CHUNK = 50;

export interface Case extends PairInSentence {
  readonly holds: boolean;
}

export function readCases(data: string, part: Part): Case[] {
  return readLines(data, "disease", `${part}.txt`).map((line) => {
    const [sentence, chemical, disease, , label] = line.split("\t");
    return { words: wordsOf(sentence!), head: wordsOf(chemical!), tail: wordsOf(disease!), holds: label === "1" };
  });
}

/** The first ones of the file. */
export function peoplesExplanations(data: string): string[] {
  const lines = readLines(data, "explanations", "expbert_disease_explanation.txt").slice(0, EXPLANATIONS);
  return lines.map((line) => line.replace("{e1}", "[X]").replace("{e2}", "[Y]"));
}

export async function readingsOf(
  verifier: Verifier,
  cases: readonly Case[],
  templates: readonly string[],
  keep?: string,
): Promise<Readings[]> {
  const readings: Readings[] = [];
  for (let first = 0; first < cases.length; first += CHUNK) {
    const questions = cases.slice(first, first + CHUNK).map((each) => questionAbout(each, templates));
    readings.push(...(await kept(keep, questions, () => verifier.read(questions))));
  }
  return readings;
}
