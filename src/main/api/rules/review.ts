// Rules as the reviewer sees them.
import { readingOf } from "../../../shared/clause-facts.ts";
import type { Citation, PremiseView, RulePreview, RuleView } from "../../../shared/contract/rules.ts";
import { isInferred, withInferred } from "../../../shared/edits/infer.ts";
import { TercetError } from "../../../shared/error.ts";
import { parseRule } from "../../../shared/rule-clause.ts";
import type { PairState } from "../../../shared/rule-evidence.ts";
import { flagsOf } from "../../../shared/rule-flags.ts";
import type { ReviewedRule } from "../../../shared/rule-review.ts";
import type { Rule } from "../../../shared/rule.ts";
import type { StoredRule, WorkingRule } from "../../../shared/stored-rule.ts";
import type { Triplet } from "../../../shared/triplet.ts";
import { outlinesOf } from "../../project/outline.ts";
import type { Located, Snapshot } from "../../project/snapshot.ts";
import type { State } from "../../project/state.ts";
import { reportHtml, reportJsonl } from "../../rules/report.ts";
import { newId } from "../../text/ids.ts";
import { pacer } from "../../text/pacer.ts";
import { unmappedPhrase } from "../phrases.ts";
import { Counter } from "../tally.ts";
import { keyAt } from "../views.ts";
import { explanationsBy, mappingBy } from "./at-work.ts";
import { evidenceFor, type Facts, factsOf, type Known, type Pair, premiseFacts, weigh } from "./facts.ts";
import { listsOf, rulesOf, working } from "./store.ts";

const CITED = 5;
/** A preview reads at most this many sentences. */
const MAX_PREVIEWED = 500;

export function premisesOf(state: State): PremiseView[] {
  const byPremise = Map.groupBy(rulesOf(state), ({ premise }) => premise);
  return Array.from(byPremise, ([premise, rules]) => ({
    premise,
    rules: rules.length,
    approved: rules.filter(({ status }) => status === "approved").length,
  })).sort((a, b) => a.premise.localeCompare(b.premise));
}

export async function viewsOfRules(
  snapshot: Snapshot,
  rules: readonly StoredRule[],
  signal?: AbortSignal,
): Promise<RuleView[]> {
  const [facts, pause] = [await factsOf(snapshot, signal), pacer(signal)];
  return Array.fromAsync(rules, async (rule) => {
    await pause();
    const evidence = evidenceFor(rule, facts);
    return { rule, evidence, flags: flagsOf(rule, listsOf(snapshot.state), evidence) };
  });
}

function citation(located: Located, triplet: Triplet): Citation {
  return { sentence: keyAt(located), text: located.sentence.text, triplet };
}

async function cite(snapshot: Snapshot, { shard, sentence, triplet }: Known): Promise<Citation> {
  const [located] = await snapshot.pick(shard, [sentence.index]);
  return citation(located!, located!.sentence.triplets[sentence.triplets.indexOf(triplet)]!);
}

async function citePairs(snapshot: Snapshot, pairs: readonly Pair[]): Promise<RulePreview["pairs"]> {
  const cited: RulePreview["pairs"] = { supported: [], refuted: [], presumed: [], unknown: [] };
  for (const { state, premises, hypotheses } of pairs) {
    if (cited[state].length === CITED) continue;
    const facts = new Set([...premises[0]!, ...hypotheses.slice(0, 1)].map(({ from }) => from));
    cited[state].push(await Array.fromAsync(facts, (known) => cite(snapshot, known)));
  }
  return cited;
}

async function suggestionsOf(
  snapshot: Snapshot,
  rule: WorkingRule,
  facts: Facts,
  signal?: AbortSignal,
): Promise<RulePreview["suggestions"]> {
  const stating = [...new Map(premiseFacts(rule, facts).map(({ from }) => [from.sentence, from])).values()];
  const [items, pause] = [[] as Citation[], pacer(signal)];
  for (const [shard, known] of Map.groupBy(stating.slice(0, MAX_PREVIEWED), (each) => each.shard)) {
    await pause();
    for (const located of await snapshot.pick(
      shard,
      known.map(({ sentence }) => sentence.index).sort((a, b) => a - b),
    )) {
      const { triplets } = withInferred(located.sentence, [rule], facts.labels, newId);
      items.push(...triplets.filter(isInferred).map((triplet) => citation(located, triplet)));
    }
  }
  return { count: items.length, isAtLeast: stating.length > MAX_PREVIEWED, items: items.slice(0, CITED) };
}

async function mappingsOf(
  snapshot: Snapshot,
  rule: WorkingRule,
  signal?: AbortSignal,
): Promise<RulePreview["mappings"]> {
  const phrases = new Counter();
  for await (const [, outline] of outlinesOf(snapshot, { signal })) {
    for (const sentence of outline)
      for (const triplet of sentence.triplets) phrases.add(unmappedPhrase(sentence, triplet));
  }
  const labelFor = mappingBy(rule, snapshot.state.settings.schema.labels);
  return phrases.top().flatMap(({ value: phrase, count }) => {
    const reading = labelFor(phrase);
    return reading ? { phrase, count, ...reading } : [];
  });
}

export async function previewRule(snapshot: Snapshot, written: Rule, signal?: AbortSignal): Promise<RulePreview> {
  const rule = working(snapshot.state, parseRule(written));
  const facts = await factsOf(snapshot, signal);
  const { evidence, pairs } = weigh(rule, facts);
  return {
    contradicted: evidence.refuted,
    suggestions: await suggestionsOf(snapshot, rule, facts, signal),
    mappings: readingOf(rule, rule.hypothesis, facts.labels) ? await mappingsOf(snapshot, rule, signal) : [],
    explains: [...new Set(explanationsBy(rule, facts.labels).map(({ label }) => label))],
    pairs: await citePairs(snapshot, pairs),
  };
}

async function reviewedRules(snapshot: Snapshot, signal?: AbortSignal): Promise<ReviewedRule[]> {
  const [facts, pause] = [await factsOf(snapshot, signal), pacer(signal)];
  return Array.fromAsync(rulesOf(snapshot.state), async (stored) => {
    await pause();
    const { premise, hypothesis, entailment, modelScore, instances, swap, status, tags, note } = stored;
    const { evidence, pairs } = weigh(stored, facts);
    const cited = Object.entries(
      await citePairs(
        snapshot,
        pairs.filter(({ state }) => state !== "unknown"),
      ),
    );
    const sentences = cited.flatMap(([state, all]) =>
      Array.from(new Set(all.flat().map(({ text }) => text)), (text) => ({ state: state as PairState, text })),
    );
    return {
      rule: { premise, hypothesis, entailment, modelScore, instances, swap },
      status,
      tags,
      note,
      evidence,
      sentences,
    };
  });
}

export async function reportOf(snapshot: Snapshot, format: "html" | "jsonl", signal?: AbortSignal): Promise<string> {
  const reviewed = await reviewedRules(snapshot, signal);
  if (reviewed.length === 0)
    throw new TercetError("not-found", "The project has no rules yet. Induce or write some first.");
  return (format === "html" ? reportHtml : reportJsonl)(reviewed, listsOf(snapshot.state));
}
