// The score of `tercet rules check` on Levy/Holt, and on our own rules that it was chosen on: areas under the ROC curve.
// node bench/rules/check.ts RULES_DIR [--keep DIR] [--threads N]
import { entailmentOf } from "../../src/main/rules/entailment.ts";
import { meanOf } from "../../src/shared/interval.ts";
import { type Bindings, fill, plainWords } from "../../src/shared/rule-clause.ts";
import type { Rule } from "../../src/shared/rule.ts";
import { readLines } from "../labels/datasets.ts";
import { percent } from "../labels/zero-shot-scores.ts";
import { bracketed } from "./open-rule-data.ts";
import { kept } from "./kept.ts";
import { setUp } from "./set-up.ts";

interface Case {
  readonly named: Rule;
  readonly variables: Rule;
  readonly holds: boolean;
}

const { data, keep, extractors } = setUp({});

/** Each side is "x,phrase,y", and the hypothesis comes first. */
function readLevyHolt(file: string): Case[] {
  return readLines(data, "levyholt", file).map((line) => {
    const cells = line.split("\t");
    const [hypothesis, premise] = cells.map((side) => side.split(",").map((part) => part.trim())) as [string[], string[]];
    const same = (a?: string, b?: string): number => Number(a?.toLowerCase() === b?.toLowerCase());
    const [x, y, first, last] = [premise[0], premise.at(-1), hypothesis[0], hypothesis.at(-1)];
    const [opening, closing] = same(first, y) + same(last, x) > same(first, x) + same(last, y) ? "YX" : "XY";
    const phrase = (side: readonly string[]): string => side.slice(1, -1).join(" ");
    return {
      named: { premise: premise.join(" "), hypothesis: hypothesis.join(" ") },
      variables: { premise: `[X] ${phrase(premise)} [Y]`, hypothesis: `[${opening}] ${phrase(hypothesis)} [${closing}]` },
      holds: cells[2]?.trim() === "True",
    };
  });
}

function readOwn(signs: string): Case[] {
  return readLines(import.meta.dirname, "checked-rules.txt").slice(2).flatMap((line) => {
    const [X, Y, relations] = line.split(" | ");
    const caseOf = (premise: string, hypothesis: string, holds: boolean, names: Bindings = { X, Y }): Case => ({
      named: { premise: fill(premise, names), hypothesis: fill(hypothesis, names) },
      variables: { premise, hypothesis },
      holds,
    });
    return relations!.split("; ").flatMap((relation) => {
      const [a, sign, b] = bracketed(relation).split(/ ([>=#]) /) as [string, string, string];
      return signs.includes(sign) ? [caseOf(a, b, sign !== "#"), caseOf(b, a, sign === "=")] : [];
    });
  });
}

/** The chance that a rule that holds scores above one that does not. */
function rocArea(cases: readonly Case[], scores: readonly number[]): number {
  const [holding, failing] = [true, false].map((holds) => scores.filter((_, at) => cases[at]!.holds === holds));
  return meanOf(holding!.map((high) => meanOf(failing!.map((low) => (1 + Math.sign(high - low)) / 2))));
}

await using entailment = await extractors.entailment();
const sets = {
  "our own": readOwn(">=#"),
  "our own, directional": readOwn(">"),
  "Levy/Holt": readLevyHolt("dev_s.txt"),
  "Levy/Holt, directional": readLevyHolt("dev_dir_s.txt"),
};
console.log(["set", "rules", "with the arguments", "with [X] and [Y]", "phrase length alone"].join("\t"));
for (const [name, cases] of Object.entries(sets)) {
  const scores = await Array.fromAsync(["named", "variables"] as const, async (form) => {
    const rules = cases.map((each) => each[form]);
    return (await kept(keep, rules, () => entailment.resource.read(rules))).map(entailmentOf);
  });
  const lengths = cases.map(({ variables }) => plainWords(variables.premise).length - plainWords(variables.hypothesis).length);
  console.log([name, cases.length, ...[...scores, lengths].map((each) => percent(rocArea(cases, each)))].join("\t"));
}
