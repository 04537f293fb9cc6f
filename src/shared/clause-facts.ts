// Which labels and triplets say a clause of a rule.
import { fold } from "./fold.ts";
import { canonical, clausesOf, variablesOf } from "./rule-clause.ts";
import type { Fact } from "./rule-evidence.ts";
import { type Attributes, isTemplate, type Label } from "./schema.ts";
import type { Reading, WorkingRule } from "./stored-rule.ts";

/** The most frequent phrases of any text, which name no relation. */
export const BARE_VERB = /^(is|are|was|were|be|been|being|has|have|had)$/;

const FILLER = /^(?:an?|the|is|are|was|were|do|does|did)$/;
const NEGATION = /^(?:not|never)$/;

interface Meaning {
  /** The same for "[X] is the founder of [Y]" and "[Y] was founder of [Z]". */
  readonly key: string;
  readonly isNegated: boolean;
}

export function meaningOf(clause: string): Meaning {
  const words =
    fold(canonical(clause))
      .replaceAll("n't", " not")
      .match(/\[[xyz]\]|[\p{L}\p{N}\p{M}]+/gu) ?? [];
  const kept = words.filter((word) => !FILLER.test(word) && !NEGATION.test(word));
  const key = kept.map((word) => word.replace(/(?<=..)s$/, "")).join(" ");
  return { key, isNegated: words.some((word) => NEGATION.test(word)) };
}

export function clauseOfLabel({ name, template }: Label): string {
  return template && isTemplate(template) ? template : `[X] ${name} [Y]`;
}

/** A phrase that a rule implied keeps its variables if it does not stand between them. */
export function clauseOfPhrase(relation: string): string {
  return relation.includes("[X]") ? relation : `[X] ${relation} [Y]`;
}

export function phraseOfClause(clause: string): string {
  return /^\[X\] ([^[]+?)(?: \[Y\])?$/.exec(canonical(clause))?.[1] ?? canonical(clause);
}

interface LabelReading extends Reading {
  /** The clause says that the label does not hold. */
  readonly isDenied?: boolean;
}

const labelIndexes = new WeakMap<readonly Label[], Map<string, (Reading & Meaning)[]>>();

function labelsByKey(labels: readonly Label[]): Map<string, (Reading & Meaning)[]> {
  const known = labelIndexes.get(labels);
  if (known) return known;
  const readings = labels.flatMap((label) =>
    [clauseOfLabel(label), clauseOfLabel({ name: label.name })].map((clause) => ({
      label: label.name,
      swap: variablesOf(clause)[0] === "Y",
      ...meaningOf(clause),
    })),
  );
  return labelIndexes
    .set(
      labels,
      Map.groupBy(readings, ({ key }) => key),
    )
    .get(labels)!;
}

/** The label that a clause of a rule stands for: the one that it was given, or one whose template or name it repeats. */
export function readingOf(rule: WorkingRule, clause: string, labels: readonly Label[]): LabelReading | undefined {
  if (variablesOf(clause).length !== 2 || clausesOf(clause).length > 1) return undefined;
  const isSide = (side: string): boolean => canonical(side) === canonical(clause);
  const given = [isSide(rule.hypothesis) && rule.hypothesisLabel, isSide(rule.premise) && rule.premiseLabel];
  const bound = given.find((each) => each && labels.some(({ name }) => name === each.label));
  if (bound) return bound;
  const { key, isNegated } = meaningOf(clause);
  const matches = labelsByKey(labels).get(key);
  const match = matches?.find((each) => each.isNegated === isNegated) ?? matches?.[0];
  return match && { label: match.label, swap: match.swap, isDenied: match.isNegated !== isNegated };
}

/** A decided triplet, with the keys of its ends. */
export interface Stated extends Fact {
  readonly triplet: {
    readonly relation?: string;
    readonly tail: string;
    readonly label?: string;
    readonly attributes?: Attributes;
  };
}

export interface FactFrom<Known> extends Fact {
  readonly from: Known;
}

export interface FactIndex<Known> {
  readonly byLabel: ReadonlyMap<string | undefined, readonly Known[]>;
  readonly phrases: readonly (Meaning & { readonly all: readonly Known[] })[];
}

export function indexFacts<Known extends Stated>(stated: readonly Known[]): FactIndex<Known> {
  const byPhrase = [...Map.groupBy(stated, ({ triplet }) => triplet.relation)];
  return {
    byLabel: Map.groupBy(stated, ({ triplet }) => triplet.label),
    phrases: byPhrase.flatMap(([phrase, all]) => (phrase ? { ...meaningOf(clauseOfPhrase(phrase)), all } : [])),
  };
}

/** An accepted denial counts as a rejection, and a rejected one as nothing. */
function factOf<Known extends Stated>(from: Known, isOpposite: boolean, swap = false): FactFrom<Known>[] {
  const isDenial = isOpposite !== Boolean(from.triplet.attributes?.negated);
  if (isDenial && from.status === "rejected") return [];
  const [head, tail] = swap ? [from.tail!, from.head] : [from.head, from.tail];
  return [{ head, tail, status: isDenial ? "rejected" : from.status, from }];
}

/** For `weighEvidence`. With one variable, a clause is said by a triplet's relation and tail together. */
export function factsFor<Known extends Stated>(
  rule: WorkingRule,
  labels: readonly Label[],
  { byLabel, phrases }: FactIndex<Known>,
): (clause: string) => FactFrom<Known>[] {
  return (clause) => {
    const { key, isNegated } = meaningOf(clause);
    if (variablesOf(clause).length === 1) {
      const candidates = phrases.filter((phrase) => key.startsWith(phrase.key.replace(" [y]", "")));
      return candidates
        .flatMap(({ all }) => all)
        .flatMap((known) => {
          const said = meaningOf(clauseOfPhrase(known.triplet.relation!).replace("[Y]", () => known.triplet.tail));
          return said.key === key ? factOf({ ...known, tail: undefined }, said.isNegated !== isNegated) : [];
        });
    }
    const paired = (all: readonly Known[] = []): Known[] => all.filter(({ tail }) => tail !== undefined);
    const byPhrase = phrases
      .filter((phrase) => phrase.key === key)
      .flatMap((phrase) => paired(phrase.all).flatMap((known) => factOf(known, phrase.isNegated !== isNegated)));
    const reading = readingOf(rule, clause, labels);
    if (!reading) return byPhrase;
    const swaps = labels.find(({ name }) => name === reading.label)!.symmetric ? [false, true] : [reading.swap];
    const labelled = paired(byLabel.get(reading.label));
    return [
      ...byPhrase,
      ...swaps.flatMap((swap) => labelled.flatMap((known) => factOf(known, reading.isDenied ?? false, swap))),
    ];
  };
}
