// Chooses a varied set of rules among the hypotheses that the search found, and the suspects among the rest.
import { isReversed, variablesOf } from "../../shared/rule-clause.ts";
import { flagsOf } from "../../shared/rule-flags.ts";
import type { WordLists } from "../../shared/rule-lists.ts";
import { scoreOf } from "../../shared/rule-ranking.ts";
import {
  type AssessedRule,
  DEFAULT_RULE_COUNT,
  type Induction,
  type InductionRequest,
  type Instance,
} from "../../shared/rule.ts";
import type { Entailment } from "./entailment.ts";
import type { Proposal } from "./hypotheses.ts";
import { gistOf, stemsOf } from "./hypothesis-form.ts";
import { supportOf } from "./likelihood.ts";

/** The entailment model hears this many hypotheses beyond those asked for, and this many of one variable. */
const [SPARE, DESCRIPTIONS] = [26, 4];
const MAX_SUSPECTS = 4;
/** A rule's score is multiplied by these for each chosen rule that shares a stem with it, and its direction. */
const [OVERLAP_FACTOR, DIRECTION_FACTOR] = [0.6, 0.95];

function variedChoice(
  rules: readonly AssessedRule[],
  count: number,
  score: (rule: AssessedRule) => number,
): AssessedRule[] {
  const open = rules.map((rule) => ({ rule, stems: new Set(stemsOf(rule.hypothesis)), worth: score(rule) }));
  const chosen: AssessedRule[] = [];
  while (chosen.length < count && open.length > 0) {
    const best = open.sort((a, b) => b.worth - a.worth).shift()!;
    chosen.push(best.rule);
    for (const other of open) {
      if (!other.stems.isDisjointFrom(best.stems)) other.worth *= OVERLAP_FACTOR;
      if (isReversed(other.rule) === isReversed(best.rule)) other.worth *= DIRECTION_FACTOR;
    }
  }
  return chosen;
}

/** `proposals` come likeliest first. The rules have no swap tests yet. */
export async function chooseRules(
  entailment: Entailment,
  { premise, lists, ranking, count = DEFAULT_RULE_COUNT, decided = [] }: InductionRequest,
  instances: readonly Instance[],
  proposals: readonly Proposal[],
): Promise<Induction> {
  const taken = new Set(decided.map(gistOf));
  const distinct = proposals.filter(
    ({ hypothesis }) => !taken.has(gistOf(hypothesis)) && taken.add(gistOf(hypothesis)),
  );
  const isWhole = ({ hypothesis }: { hypothesis: string }): boolean =>
    variablesOf(hypothesis).length >= Math.min(2, variablesOf(premise).length);
  const heard = [
    ...distinct.filter(isWhole).slice(0, count + SPARE),
    ...distinct.filter((each) => !isWhole(each)).slice(0, DESCRIPTIONS),
  ];
  const scores = await entailment.scores(heard.map(({ hypothesis }) => ({ premise, hypothesis })));
  const assessed = heard.map(({ hypothesis, probabilities }, at): AssessedRule => ({
    premise,
    hypothesis,
    entailment: scores[at]!,
    ...supportOf(instances, probabilities),
  }));
  const rules = variedChoice(assessed.filter(isWhole), count, (rule) => scoreOf({ rule }, lists, ranking));
  return {
    premise,
    rules,
    suspects: suspectsAmong(
      assessed.filter((rule) => !rules.includes(rule)),
      lists,
    ),
  };
}

/** Those that speak of a group come first, then the most believed. */
function suspectsAmong(rules: readonly AssessedRule[], lists: WordLists): AssessedRule[] {
  const flagged = rules.map((rule) => ({ rule, flags: flagsOf(rule, lists) })).filter(({ flags }) => flags.length > 0);
  const weightOf = ({ rule, flags }: (typeof flagged)[number]): number =>
    Number(flags.some(({ flag }) => flag.startsWith("adds-"))) + rule.modelScore!;
  return flagged
    .sort((a, b) => weightOf(b) - weightOf(a))
    .slice(0, MAX_SUSPECTS)
    .map(({ rule }) => rule);
}
