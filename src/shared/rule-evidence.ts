// What a corpus says about a rule, counted over distinct entity pairs (as in AMIE; Galárraga and others, 2013).
import { type Interval, wilson } from "./interval.ts";
import { type Bindings, canonical, clausesOf, variablesOf } from "./rule-clause.ts";
import type { Rule } from "./rule.ts";

/** A decided triplet. `head` is the key of the entity at the clause's [X], and `tail` of that at its [Y], if it has one. */
export interface Fact {
  readonly head: string;
  readonly tail?: string;
  readonly status: "accepted" | "rejected";
}

/** `presumed`: the head has the hypothesis with another tail. Silence is `unknown`. */
export type PairState = "supported" | "refuted" | "presumed" | "unknown";

/** Entities for which the premise holds, as the hypothesis would relate them. */
export interface PairEvidence<Known extends Fact = Fact> {
  readonly head: string;
  readonly tail?: string;
  readonly state: PairState;
  /** The facts that make the premise hold: for each way that it does, one per clause. */
  readonly premises: readonly (readonly Known[])[];
  /** The facts that decide the state. */
  readonly hypotheses: readonly Known[];
}

export interface Estimate {
  readonly value: number;
  readonly interval: Interval;
}

export interface Evidence extends Readonly<Record<PairState, number>> {
  /** The pairs for which the premise holds. */
  readonly pairs: number;
  /** Supported pairs among all. It and the next two are absent where the corpus is silent. */
  readonly confidence?: Estimate;
  /** Supported pairs among those that are not unknown: the partial-completeness confidence. */
  readonly knownConfidence?: Estimate;
  /** The confidence over the hypothesis's base rate. */
  readonly lift?: number;
}

const keyOf = ({ head, tail }: Pick<Fact, "head" | "tail">): string => JSON.stringify([head, tail]);

interface Match<Known> {
  readonly bindings: Bindings;
  readonly facts: readonly Known[];
}

/** Joins the premise's clauses on their shared variables. */
function matchesOf<Known extends Fact>(premise: string, factsOf: (clause: string) => readonly Known[]): Match<Known>[] {
  let matches: Match<Known>[] = [{ bindings: {}, facts: [] }];
  for (const clause of clausesOf(premise)) {
    const variables = variablesOf(clause);
    if (variables.length > 2 || matches.length === 0) return [];
    const bound = variables.filter((variable) => variable in matches[0]!.bindings);
    const joint = ({ bindings }: Pick<Match<Known>, "bindings">): string =>
      JSON.stringify(bound.map((variable) => bindings[variable]));
    const rows = factsOf(canonical(clause))
      .filter(({ status }) => status === "accepted")
      .map((fact) => ({
        fact,
        bindings: Object.fromEntries(variables.map((variable, at) => [variable, at === 0 ? fact.head : fact.tail])),
      }));
    const byJoint = Map.groupBy(rows, joint);
    matches = matches.flatMap((match) =>
      (byJoint.get(joint(match)) ?? []).map(({ fact, bindings }) => ({
        bindings: { ...match.bindings, ...bindings },
        facts: [...match.facts, fact],
      })),
    );
  }
  return matches;
}

function estimate(hits: number, trials: number): Estimate {
  return { value: hits / trials, interval: wilson(hits, trials) };
}

/**
 * `factsOf` gives the decided triplets that say a clause, whose first variable is always [X] and whose second is [Y].
 * `allPairs` counts the distinct pairs that any accepted triplet relates.
 */
export function weighEvidence<Known extends Fact>(
  { premise, hypothesis }: Rule,
  factsOf: (clause: string) => readonly Known[],
  allPairs: number,
): { evidence: Evidence; pairs: PairEvidence<Known>[] } {
  const [first, second] = variablesOf(hypothesis);
  const decided = Object.groupBy(factsOf(canonical(hypothesis)), ({ status }) => status);
  const [accepted, rejected] = [Map.groupBy(decided.accepted ?? [], keyOf), Map.groupBy(decided.rejected ?? [], keyOf)];
  const byHead = Map.groupBy(decided.accepted ?? [], ({ head }) => head);
  const concluded = matchesOf(premise, factsOf)
    .map(({ bindings, facts }) => ({ head: bindings[first!]!, tail: second && bindings[second], facts }))
    .filter(({ head, tail }) => head !== tail);

  const pairs = Array.from(Map.groupBy(concluded, keyOf), ([key, ways]): PairEvidence<Known> => {
    const { head, tail } = ways[0]!;
    const findings = [
      ["supported", accepted.get(key)],
      ["refuted", rejected.get(key)],
      ["presumed", byHead.get(head)],
    ] as const;
    const [state = "unknown", hypotheses = []] = findings.find(([, facts]) => facts) ?? [];
    return { head, tail, state, hypotheses, premises: ways.map(({ facts }) => facts) };
  });

  const counts = { supported: 0, refuted: 0, presumed: 0, unknown: 0 };
  for (const { state } of pairs) counts[state]++;
  const known = pairs.length - counts.unknown;
  const evidence: Evidence = {
    pairs: pairs.length,
    ...counts,
    ...(known > 0 && {
      confidence: estimate(counts.supported, pairs.length),
      knownConfidence: estimate(counts.supported, known),
      ...(accepted.size > 0 && { lift: (counts.supported / pairs.length / accepted.size) * allPairs }),
    }),
  };
  return { evidence, pairs };
}
