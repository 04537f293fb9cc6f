import { readingOf } from "../../../shared/clause-facts.ts";
import { withLabels } from "../../../shared/edits/schema-edits.ts";
import { TercetError } from "../../../shared/error.ts";
import { fold } from "../../../shared/fold.ts";
import { variablesOf } from "../../../shared/rule-clause.ts";
import { DEFAULT_LISTS } from "../../../shared/rule-default-lists.ts";
import type { WordLists } from "../../../shared/rule-lists.ts";
import type { AssessedRule, Rule } from "../../../shared/rule.ts";
import {
  MAX_RULES,
  type Reading,
  type RuleChange,
  type StoredRule,
  type WorkingRule,
} from "../../../shared/stored-rule.ts";
import { counted, formatNumber } from "../../../shared/wording.ts";
import type { Draft } from "../../project/draft.ts";
import type { StepInfo } from "../../project/project.ts";
import type { State } from "../../project/state.ts";
import { idOf } from "../../text/ids.ts";

export function rulesOf({ rules }: State): StoredRule[] {
  return [...rules.values()].sort((a, b) => a.number - b.number);
}

const approved = new WeakMap<State["rules"], StoredRule[]>();

/** Every edit asks for them. */
export function approvedRules(state: State): StoredRule[] {
  const rules = approved.get(state.rules) ?? rulesOf(state).filter(({ status }) => status === "approved");
  approved.set(state.rules, rules);
  return rules;
}

export function listsOf({ settings }: State): WordLists {
  return settings.wordLists ?? DEFAULT_LISTS;
}

export function setLists(draft: Draft, wordLists: WordLists): StepInfo {
  draft.putSettings({ wordLists });
  return { description: "Change the word lists" };
}

export function findRule({ rules }: State, id: string): StoredRule {
  const rule = rules.get(id);
  if (!rule) throw new TercetError("not-found", `The project has no rule "${id}".`);
  return rule;
}

/** A rule as it works in the project, whether or not it is stored. */
export function working(state: State, { premise: given, hypothesis }: Rule): WorkingRule {
  const id = idOf(fold(given), fold(hypothesis)).slice(0, 10);
  const sibling = state.rules.values().find((each) => fold(each.premise) === fold(given));
  return (
    state.rules.get(id) ?? { id, premise: sibling?.premise ?? given, hypothesis, premiseLabel: sibling?.premiseLabel }
  );
}

function labelOf({ settings }: State, rule: WorkingRule, side: "premise" | "hypothesis"): Reading | undefined {
  const reading = readingOf(rule, rule[side], settings.schema.labels);
  return reading && !reading.isDenied ? { label: reading.label, swap: reading.swap } : undefined;
}

/** Stores what the models found, and returns the rules. One that the project has keeps its verdict and tags. */
export function addRules(draft: Draft, found: readonly (AssessedRule & Pick<StoredRule, "origin">)[]): StoredRule[] {
  const { state } = draft;
  const last = rulesOf(state).at(-1)?.number ?? 0;
  const rules = found.map(({ entailment, modelScore, instances, swap, origin, ...words }, index): StoredRule => {
    const rule = working(state, words);
    // The premise stays with its label if the template changes.
    const known = { origin, status: "open", tags: [], ...rule, premiseLabel: labelOf(state, rule, "premise") } as const;
    return { ...known, number: last + 1 + index, entailment, modelScore, instances, swap };
  });
  draft.put("rules", rules);
  if (draft.state.rules.size > MAX_RULES) {
    throw new TercetError(
      "bad-input",
      `A project can have at most ${formatNumber(MAX_RULES)} rules. Delete some first.`,
    );
  }
  return rules;
}

function describe(verb: string, count: number): StepInfo {
  return { description: `${verb} ${count === 1 ? "a rule" : counted(count, "rule")}` };
}

export function changeRules(
  draft: Draft,
  ids: readonly string[],
  { hypothesisLabel, ...change }: RuleChange,
): StepInfo {
  const given = Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined));
  const rules = ids.map((id): StoredRule => {
    const rule = { ...findRule(draft.state, id), ...given };
    if (hypothesisLabel && variablesOf(rule.hypothesis).length !== 2) {
      throw new TercetError("bad-input", "Only a hypothesis with two variables can stand for a label.");
    }
    return hypothesisLabel === undefined ? rule : { ...rule, hypothesisLabel: hypothesisLabel ?? undefined };
  });
  const { schema } = draft.state.settings;
  if (hypothesisLabel && !schema.labels.some(({ name }) => name === hypothesisLabel.label)) {
    draft.putSettings({ schema: withLabels(schema, [{ name: hypothesisLabel.label }]) });
  }
  draft.put("rules", rules);
  const verbs = { approved: "Approve", rejected: "Reject", open: "Withdraw" };
  return describe(change.status ? verbs[change.status] : change.tags ? "Tag" : "Change", ids.length);
}

export function removeRules(draft: Draft, ids: readonly string[]): StepInfo {
  draft.put(
    "rules",
    [],
    ids.map((id) => findRule(draft.state, id).id),
  );
  return describe("Delete", ids.length);
}

/** Has the sides that stand for a label follow it to its new name. Call it while the schema has the old one. */
export function relabelRules(draft: Draft, name: string, to: string): void {
  const changed = rulesOf(draft.state).flatMap((rule) => {
    const [premiseLabel, hypothesisLabel] = (["premise", "hypothesis"] as const).map((side) => {
      const reading = labelOf(draft.state, rule, side);
      return reading?.label === name ? { ...reading, label: to } : undefined;
    });
    if (!premiseLabel && !hypothesisLabel) return [];
    return { ...rule, ...(premiseLabel && { premiseLabel }), ...(hypothesisLabel && { hypothesisLabel }) };
  });
  draft.put("rules", changed);
}

/** Removes the instances that name something of a purged text. */
export function purgeInstances(draft: Draft, text: string): void {
  const folded = fold(text);
  const isInText = (name: string): boolean =>
    fold(name)
      .split(" ")
      .every((word) => folded.includes(word));
  const changed = rulesOf(draft.state).flatMap((rule) => {
    const instances = rule.instances.filter(({ entities }) => !Object.values(entities).some(isInText));
    return instances.length < rule.instances.length ? { ...rule, instances } : [];
  });
  draft.put("rules", changed);
}
