// What approved rules do.
import { clauseOfPhrase, meaningOf, readingOf } from "../../../shared/clause-facts.ts";
import { withInferred } from "../../../shared/edits/infer.ts";
import { fill, isReversed, variablesOf } from "../../../shared/rule-clause.ts";
import type { Explanation } from "../../../shared/rule.ts";
import type { Label } from "../../../shared/schema.ts";
import type { Sentence } from "../../../shared/sentence.ts";
import type { Reading, WorkingRule } from "../../../shared/stored-rule.ts";
import type { Draft } from "../../project/draft.ts";
import type { SentenceOutline } from "../../project/outline.ts";
import { applyRewrite } from "../../project/rewrite.ts";
import { sentenceId } from "../../project/shard.ts";
import type { State } from "../../project/state.ts";
import { newId } from "../../text/ids.ts";
import { factsOf, premiseFacts } from "./facts.ts";
import { approvedRules } from "./store.ts";

function workOf(rules: readonly WorkingRule[]): string {
  return JSON.stringify(rules.map((rule) => [rule.id, rule.premiseLabel, rule.hypothesisLabel, rule.quiet]));
}

/** Ends every edit: brings the rules' open suggestions in line with what it changed. */
export async function followRules(draft: Draft, before: State): Promise<void> {
  const [rules, former] = [approvedRules(draft.state), approvedRules(before)];
  if (rules.length + former.length === 0) return;
  const { labels } = draft.state.settings.schema;
  const change = (sentence: Sentence): Sentence => withInferred(sentence, rules, labels, newId);
  const isSame = rules === former || workOf(rules) === workOf(former);

  if (isSame && labels === before.settings.schema.labels && !draft.changes.some(({ kind }) => kind === "put-shard")) {
    const edits = draft.changes.filter((each) => each.kind === "sentences");
    for (const [shard, inShard] of Map.groupBy(edits, (each) => each.shard)) {
      const latest = new Map<string, Sentence>();
      for (const { put, remove } of inShard) {
        for (const id of remove) latest.delete(id);
        for (const sentence of put) latest.set(sentenceId(sentence), sentence);
      }
      const inferred = [...latest.values()].map(change).filter((each) => each !== latest.get(sentenceId(each)));
      await draft.putSentences(shard, inferred);
    }
    return;
  }
  const facts = await factsOf(draft.snapshot);
  const stating = new Set(rules.flatMap((rule) => premiseFacts(rule, facts)).map(({ from }) => from.sentence));
  const isAffected = (sentence: SentenceOutline): boolean =>
    stating.has(sentence) ||
    sentence.triplets.some(({ origin, status }) => origin === "rule" && status === "suggested");
  await applyRewrite(draft, { select: (outline) => outline.filter(isAffected), change }, {});
}

/** For each side of a rule that is a label: the other side, with [X] as the label's head and [Y] as its tail. */
export function explanationsBy(rule: WorkingRule, labels: readonly Label[]): Explanation[] {
  const { premise, hypothesis } = rule;
  return (
    [
      [premise, hypothesis],
      [hypothesis, premise],
    ] as const
  ).flatMap(([side, other]) => {
    const [reading, variables] = [readingOf(rule, side, labels), variablesOf(side)];
    if (!reading || reading.isDenied || !variablesOf(other).every((each) => variables.includes(each))) return [];
    const [head, tail] = reading.swap ? variables.toReversed() : variables;
    return { label: reading.label, text: fill(other, { [head!]: "[X]", [tail!]: "[Y]" }) };
  });
}

export function explanationsOf(state: State): Explanation[] {
  const all = approvedRules(state).flatMap((rule) => explanationsBy(rule, state.settings.schema.labels));
  return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
}

/** Other ways to say a label, for the generator. */
export function wordingsOf(state: State, label: string): string[] {
  const texts = explanationsOf(state).flatMap((each) => (each.label === label ? each.text : []));
  return texts.filter((text) => variablesOf(text).length === 2 && !meaningOf(text).isNegated);
}

/** The label that a rule gives to a relation phrase: its premise is the phrase, and its hypothesis the label. */
export function mappingBy(rule: WorkingRule, labels: readonly Label[]): (phrase: string) => Reading | undefined {
  const [reading, premise] = [readingOf(rule, rule.hypothesis, labels), meaningOf(rule.premise)];
  return (phrase) => {
    if (!reading || reading.isDenied) return undefined;
    const { key, isNegated } = meaningOf(clauseOfPhrase(phrase));
    const swap = isReversed(rule) !== Boolean(reading.swap);
    return key === premise.key && isNegated === premise.isNegated ? { label: reading.label, swap } : undefined;
  };
}
