// Induces ten rules for each premise of OpenRule155, for score.py. The swap test is left out: it only reorders them.
// node bench/rules/open-rules.ts RULES_DIR OUT.json [--every N] [--examples | --adapters FILE] [--apart] [--threads N]
import { writeFileSync } from "node:fs";
import { chooseRules } from "../../src/main/rules/choice.ts";
import { type Proposal, proposeHypotheses } from "../../src/main/rules/hypotheses.ts";
import { instantiate } from "../../src/main/rules/instances.ts";
import { EXAMPLES, NO_EXAMPLES } from "../../src/main/rules/prompts.ts";
import { byScore } from "../../src/main/rules/supported-search.ts";
import { paths } from "../../src/main/paths.ts";
import { sumOf } from "../../src/shared/interval.ts";
import { DEFAULT_LISTS as lists } from "../../src/shared/rule-default-lists.ts";
import type { Instance } from "../../src/shared/rule.ts";
import { readPremises } from "./open-rule-data.ts";
import { setUp } from "./set-up.ts";

const {
  data,
  rest: [out],
  values,
  extractors,
} = setUp({
  every: { type: "string", default: "1" },
  examples: { type: "boolean" },
  adapters: { type: "string", default: paths.inducer },
  apart: { type: "boolean" },
});
if (!out) throw new Error("Name a file for the rules, after the data's folder.");
await using model = await extractors.languageModel(undefined, values.examples ? undefined : values.adapters);
await using entailment = await extractors.entailment();
const inducer = { model, prompts: values.examples ? EXAMPLES : NO_EXAMPLES };

/** The ablation: each instance has beams of its own, as many, and supports only what they reach. */
async function proposeApart(premise: string, instances: readonly Instance[]): Promise<Proposal[]> {
  const each = await Array.fromAsync(instances, (instance) => proposeHypotheses(inducer, premise, [instance], lists));
  return Array.from(new Set(each.flat().map(({ hypothesis }) => hypothesis)), (hypothesis) => {
    const own = each.map((proposals) => proposals.find((proposal) => proposal.hypothesis === hypothesis));
    const probabilities = own.map((proposal) => proposal?.probabilities[0] ?? 0);
    return { hypothesis, probabilities, score: sumOf(own.map((proposal) => proposal?.score ?? 0)) };
  }).sort(byScore);
}

const rows = [];
for (const [index, { masked, premise }] of readPremises(data).entries()) {
  if (index % Number(values.every) !== 0) continue;
  const instances = await instantiate(inducer, premise);
  const proposals = await (values.apart
    ? proposeApart(premise, instances)
    : proposeHypotheses(inducer, premise, instances, lists));
  const { rules } = await chooseRules(entailment.resource, { premise, lists }, instances, proposals);
  rows.push({ index, premise: masked, hypotheses: rules.map(({ hypothesis }) => `${hypothesis}.`) });
  writeFileSync(out, JSON.stringify({ rows }, undefined, 1));
}
