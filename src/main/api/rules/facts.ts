// A project's decided triplets, as evidence for rules.
import { type FactFrom, type FactIndex, factsFor, indexFacts, type Stated } from "../../../shared/clause-facts.ts";
import { canonical, clausesOf } from "../../../shared/rule-clause.ts";
import { type Evidence, type PairEvidence, weighEvidence } from "../../../shared/rule-evidence.ts";
import type { Label } from "../../../shared/schema.ts";
import type { WorkingRule } from "../../../shared/stored-rule.ts";
import { outlinesOf, type SentenceOutline, type TripletOutline } from "../../project/outline.ts";
import type { Snapshot } from "../../project/snapshot.ts";
import type { ShardState, State } from "../../project/state.ts";
import { endKeysOf } from "../entities/graph.ts";

export interface Known extends Stated {
  readonly triplet: TripletOutline;
  readonly sentence: SentenceOutline;
  readonly shard: ShardState;
}

export interface Facts {
  readonly index: FactIndex<Known>;
  readonly labels: readonly Label[];
  /** How many entity pairs the accepted triplets relate. */
  readonly pairs: number;
}

export type Pair = PairEvidence<FactFrom<Known>>;

const indexes = new WeakMap<State["shards"], Omit<Facts, "labels">>();

async function buildIndex(snapshot: Snapshot, signal?: AbortSignal): Promise<Omit<Facts, "labels">> {
  const keyOf = await endKeysOf(snapshot, signal);
  const [known, pairs] = [[] as Known[], new Set<string>()];
  for await (const [shard, outline] of outlinesOf(snapshot, { signal })) {
    for (const sentence of outline) {
      for (const triplet of sentence.triplets) {
        if (triplet.status === "suggested") continue;
        const [head, tail] = [
          keyOf(sentence, triplet, 0).id,
          triplet.tail ? keyOf(sentence, triplet, 1).id : undefined,
        ];
        known.push({ head, tail, status: triplet.status, triplet, sentence, shard });
        if (triplet.status === "accepted") pairs.add(`${head}\n${tail}`);
      }
    }
  }
  return { index: indexFacts(known), pairs: pairs.size };
}

export async function factsOf(snapshot: Snapshot, signal?: AbortSignal): Promise<Facts> {
  const { shards, settings } = snapshot.state;
  const built = indexes.get(shards) ?? (await buildIndex(snapshot, signal));
  indexes.set(shards, built);
  return { ...built, labels: settings.schema.labels };
}

export function weigh(rule: WorkingRule, { index, labels, pairs }: Facts): { evidence: Evidence; pairs: Pair[] } {
  return weighEvidence(rule, factsFor(rule, labels, index), pairs);
}

const weighed = new WeakMap<
  WorkingRule,
  { index: WeakRef<Facts["index"]>; labels: Facts["labels"]; evidence: Evidence }
>();

/** A verdict on one rule lists them all again, so the others keep their evidence. */
export function evidenceFor(rule: WorkingRule, facts: Facts): Evidence {
  const known = weighed.get(rule);
  if (known?.index.deref() === facts.index && known.labels === facts.labels) return known.evidence;
  const { evidence } = weigh(rule, facts);
  weighed.set(rule, { index: new WeakRef(facts.index), labels: facts.labels, evidence });
  return evidence;
}

/** The accepted triplets that say the first clause of a rule's premise. */
export function premiseFacts(rule: WorkingRule, { index, labels }: Facts): FactFrom<Known>[] {
  const clause = canonical(clausesOf(rule.premise)[0]!);
  return factsFor(rule, labels, index)(clause).filter(({ status }) => status === "accepted");
}
