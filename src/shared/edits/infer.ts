// The triplets that approved rules suggest in a sentence.
import { factsFor, indexFacts, meaningOf, phraseOfClause, readingOf, type Stated } from "../clause-facts.ts";
import { fold } from "../fold.ts";
import { extentOf, type Phrase } from "../phrase.ts";
import { clausesOf, variablesOf } from "../rule-clause.ts";
import { weighEvidence } from "../rule-evidence.ts";
import type { Label } from "../schema.ts";
import type { Sentence } from "../sentence.ts";
import type { WorkingRule } from "../stored-rule.ts";
import { spansOf, type Triplet } from "../triplet.ts";
import { answers, formerLabels, type Statement, statementKey } from "./suggest.ts";

/** A suggestion of one of this project's rules that nobody has decided. Imported ones are data. */
export function isInferred({ status, rule }: Triplet): boolean {
  return status === "suggested" && rule?.id !== undefined;
}

/** A denial and a hypothesis that no single triplet can hold conclude nothing. */
export function canSuggest(rule: WorkingRule, labels: readonly Label[]): boolean {
  const { hypothesis, quiet } = rule;
  const reading = readingOf(rule, hypothesis, labels);
  const isDenial = reading ? reading.isDenied : meaningOf(hypothesis).isNegated;
  return !quiet && !isDenial && variablesOf(hypothesis).length <= 2 && clausesOf(hypothesis).length === 1;
}

function statedBy(source: Triplet): (Stated & { source: Triplet })[] {
  const { head, relation, tail, label, status, attributes } = source;
  if (status === "suggested") return [];
  const ends = { head: fold(head.text), tail: fold(tail.text) || undefined, source };
  return [
    { ...ends, status, triplet: { relation: relation?.text, tail: tail.text, label, attributes } },
    ...formerLabels(source).map((former) => ({
      ...ends,
      status: "rejected" as const,
      triplet: { tail: tail.text, label: former },
    })),
  ];
}

function conclusionsOf(
  rule: WorkingRule,
  labels: readonly Label[],
  facts: ReturnType<typeof indexFacts<Stated & { source: Triplet }>>,
): { statement: Statement; sources: string[] }[] {
  const { pairs } = weighEvidence(rule, factsFor(rule, labels, facts), 0);
  return pairs
    .filter(({ state }) => state === "unknown" || state === "presumed")
    .map((pair) => {
      const sources = pair.premises[0]!.map(({ from }) => from.source);
      const ends = sources.flatMap(({ head, tail }) => [head, tail]);
      const endOf = (key?: string): Phrase => ends.find(({ text }) => fold(text) === key) ?? { text: "", spans: [] };
      const [head, tail] = [endOf(pair.head), endOf(pair.tail)];
      const reading = readingOf(rule, rule.hypothesis, labels);
      const statement = reading
        ? { ...(reading.swap ? { head: tail, tail: head } : { head, tail }), label: reading.label }
        : { head, relation: { text: phraseOfClause(rule.hypothesis), spans: [] }, tail };
      return { statement, sources: sources.map(({ id }) => id) };
    });
}

/**
 * Replaces a sentence's open rule suggestions by those that follow from its accepted triplets now. What was decided is
 * not suggested again. Gives the same object if nothing changes.
 */
export function withInferred(
  sentence: Sentence,
  rules: readonly WorkingRule[],
  labels: readonly Label[],
  newId: () => string,
): Sentence {
  const old = sentence.triplets.filter(isInferred);
  const triplets = sentence.triplets.filter((triplet) => !isInferred(triplet));
  const isAtWork = !sentence.audit && !sentence.submissions && triplets.some(({ status }) => status === "accepted");
  const facts = indexFacts(isAtWork ? triplets.flatMap(statedBy) : []);
  for (const rule of isAtWork ? rules.filter((each) => canSuggest(each, labels)) : []) {
    for (const { statement, sources } of conclusionsOf(rule, labels, facts)) {
      const isHere = statement.head.spans.length > 0 && extentOf(spansOf(statement))[1] > sentence.start;
      if (!isHere || triplets.some((triplet) => answers(triplet, statement, labels))) continue;
      const provenance = { id: rule.id, premise: rule.premise, hypothesis: rule.hypothesis, sources };
      const same = old.find((each) => statementKey(each) === statementKey(statement));
      const isUnchanged = same?.rule!.id === rule.id && same.rule.sources.join() === sources.join();
      const id = same?.id ?? newId();
      triplets.push(isUnchanged ? same : { id, ...statement, status: "suggested", origin: "rule", rule: provenance });
    }
  }
  const isSame = triplets.length === sentence.triplets.length && old.every((each) => triplets.includes(each));
  return isSame ? sentence : { ...sentence, triplets };
}
