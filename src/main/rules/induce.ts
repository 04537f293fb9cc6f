// Open rule induction (Cui and Chen, 2021), and the same findings for rules that people write.
import type { JobOptions } from "../../shared/progress.ts";
import { parsePremise, parseRule } from "../../shared/rule-clause.ts";
import { SURE } from "../../shared/rule-flags.ts";
import { scoreOf } from "../../shared/rule-ranking.ts";
import type { AssessedRule, AssessmentRequest, Induction, InductionRequest } from "../../shared/rule.ts";
import { chooseRules } from "./choice.ts";
import type { Entailment } from "./entailment.ts";
import { proposeHypotheses } from "./hypotheses.ts";
import { instantiate } from "./instances.ts";
import { likelihoodsOf, supportOf } from "./likelihood.ts";
import type { Inducer } from "./prompts.ts";
import { withSwapTests } from "./swap-test.ts";

export async function induce(
  inducer: Inducer,
  entailment: Entailment,
  request: InductionRequest,
  onProgress: JobOptions["onProgress"] = () => {},
): Promise<Induction> {
  const [premise, { lists, ranking }] = [parsePremise(request.premise), request];
  onProgress({ stage: "Finding instances", fraction: 0 });
  const instances = await instantiate(inducer, premise, request.known);
  onProgress({ stage: "Searching for hypotheses", fraction: 0.15 });
  const proposals = await proposeHypotheses(inducer, premise, instances, lists);
  onProgress({ stage: "Checking what follows", fraction: 0.45 });
  const { rules, suspects } = await chooseRules(entailment, { ...request, premise }, instances, proposals);
  onProgress({ stage: "Swapping names", fraction: 0.6 });
  // The test takes as long as the search, and raises no flag for a rule that surely follows.
  const doubtful = [...rules, ...suspects].filter((rule) => rule.entailment < SURE);
  const swapped = await withSwapTests(inducer, doubtful, lists);
  const tested = [...rules, ...suspects].map((rule) => swapped[doubtful.indexOf(rule)] ?? rule);
  const score = (rule: AssessedRule): number => scoreOf({ rule }, lists, ranking);
  return {
    premise,
    rules: tested.slice(0, rules.length).sort((a, b) => score(b) - score(a)),
    suspects: tested.slice(rules.length),
  };
}

export async function assess(
  inducer: Inducer,
  entailment: Entailment,
  { premise: written, hypotheses: given, known, lists }: AssessmentRequest,
): Promise<AssessedRule[]> {
  const rules = given.map((hypothesis) => parseRule({ premise: written, hypothesis }));
  const [premise, hypotheses] = [parsePremise(written), rules.map(({ hypothesis }) => hypothesis)];
  const instances = await instantiate(inducer, premise, known);
  const likelihoods = await likelihoodsOf(
    inducer,
    instances.map(({ entities }) => ({ premise, entities, hypotheses })),
  );
  const scores = await entailment.scores(rules);
  const assessed = rules.map((rule, at) => ({
    ...rule,
    entailment: scores[at]!,
    ...supportOf(
      instances,
      likelihoods.map((each) => Math.exp(each[at]!.whole)),
    ),
  }));
  return withSwapTests(inducer, assessed, lists);
}
