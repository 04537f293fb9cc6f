// The score of `tercet rules check` on Levy/Holt, and on our own rules that it was chosen on: areas under the ROC curve.
// node bench/rules/check.ts RULES_DIR [--keep DIR] [--threads N]
import { entailmentOf } from "../../src/main/rules/entailment.ts";
import { meanOf } from "../../src/shared/interval.ts";
import { readLines } from "../labels/datasets.ts";
import { percent } from "../labels/zero-shot-scores.ts";
import { kept } from "./kept.ts";
import { type Case, readOwnRules } from "./own-rules.ts";
import { setUp } from "./set-up.ts";

const { data, keep, extractors } = setUp({});

/** Each side is "x,phrase,y", and the hypothesis comes first. */
function readLevyHolt(file: string): Case[] {
  return readLines(data, "levyholt", file).map((line) => {
    const cells = line.split("\t");
    const [hypothesis, premise] = cells.map((side) => side.split(",").map((part) => part.trim())) as [
      string[],
      string[],
    ];
    const same = (a?: string, b?: string): number => Number(a?.toLowerCase() === b?.toLowerCase());
    const [x, y, first, last] = [premise[0], premise.at(-1), hypothesis[0], hypothesis.at(-1)];
    const [opening, closing] = same(first, y) + same(last, x) > same(first, x) + same(last, y) ? "YX" : "XY";
    const phrase = (side: readonly string[]): string => side.slice(1, -1).join(" ");
    return {
      named: { premise: premise.join(" "), hypothesis: hypothesis.join(" ") },
      variables: {
        premise: `[X] ${phrase(premise)} [Y]`,
        hypothesis: `[${opening}] ${phrase(hypothesis)} [${closing}]`,
      },
      holds: cells[2]?.trim() === "True",
    };
  });
}

/** The chance that a rule that holds scores above one that does not. */
function rocArea(cases: readonly Case[], scores: readonly number[]): number {
  const [holding, failing] = [true, false].map((holds) => scores.filter((_, at) => cases[at]!.holds === holds));
  return meanOf(holding!.map((high) => meanOf(failing!.map((low) => (1 + Math.sign(high - low)) / 2))));
}

await using entailment = await extractors.entailment();
const sets = {
  "our own": readOwnRules(">=#"),
  "our own, directional": readOwnRules(">"),
  "Levy/Holt": readLevyHolt("dev_s.txt"),
  "Levy/Holt, directional": readLevyHolt("dev_dir_s.txt"),
};
console.log(["set", "rules", "with the arguments", "with [X] and [Y]", "phrase length alone"].join("\t"));
for (const [name, cases] of Object.entries(sets)) {
  const scores = await Array.fromAsync(["named", "variables"] as const, async (form) => {
    const rules = cases.map((each) => each[form]);
    return (await kept(keep, rules, () => entailment.resource.read(rules))).map(entailmentOf);
  });
  const lengths = cases.map(({ variables }) => variables.premise.length - variables.hypothesis.length);
  console.log([name, cases.length, ...[...scores, lengths].map((each) => percent(rocArea(cases, each)))].join("\t"));
}
