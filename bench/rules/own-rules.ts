import { fill } from "../../src/shared/rule-clause.ts";
import type { Rule } from "../../src/shared/rule.ts";
import { readLines } from "../labels/datasets.ts";

export interface Case {
  readonly named: Rule;
  readonly variables: Rule;
  readonly holds: boolean;
}

/** Our own files write the variables without brackets. */
export function bracketed(phrase: string): string {
  return phrase.replaceAll(/\b[XYZ]\b/g, "[$&]");
}

/** The rules of checked-rules.txt that have one of these signs, each both ways. */
export function readOwnRules(signs: string): Case[] {
  return readLines(import.meta.dirname, "checked-rules.txt")
    .slice(2)
    .flatMap((line) => {
      const [X, Y, relations] = line.split(" | ");
      const caseOf = (premise: string, hypothesis: string, holds: boolean): Case => ({
        named: { premise: fill(premise, { X, Y }), hypothesis: fill(hypothesis, { X, Y }) },
        variables: { premise, hypothesis },
        holds,
      });
      return relations!.split("; ").flatMap((relation) => {
        const [a, sign, b] = bracketed(relation).split(/ ([>=#]) /) as [string, string, string];
        return signs.includes(sign) ? [caseOf(a, b, sign !== "#"), caseOf(b, a, sign === "=")] : [];
      });
    });
}
