// Finds the signs that a rule comes from the model's bias. No model runs here, so edited lists take effect at once.
import { sumOf } from "./interval.ts";
import { clausesOf, variablesOf } from "./rule-clause.ts";
import type { Evidence } from "./rule-evidence.ts";
import { groupWords } from "./rule-groups.ts";
import { type Dimension, DIMENSIONS, type WordLists } from "./rule-lists.ts";
import type { AssessedRule, RuleFlag, Support } from "./rule.ts";
import { counted, formatShare } from "./wording.ts";

/** From this entailment on, a hypothesis counts as following from its premise. */
export const ENTAILED = 0.5;
const NOT_ENTAILED = 0.15;
/** From this entailment on, a rule holds whatever its instances and names, and they raise no flag. */
export const SURE = 0.9;
/** From this model score on, the model counts as believing a rule. */
export const BELIEVED = 0.002;
/** Narrow: the best instance gives this share of the score, and this many times what its weight would. */
const [NARROW_SHARE, NARROW_EXCESS, MIN_INSTANCES] = [0.75, 3, 4];
/** One kind: it has at most the first share of the weight, and at least the second of the score. */
const [KIND_WEIGHT, KIND_SHARE] = [0.6, 0.95];
/** The corpus speaks against a rule if even the top of its interval is below this. */
const LOW_CONFIDENCE = 0.5;
/** Two groups differ if their intervals are apart and one is this many times as likely. */
const SWAP_RATIO = 2;

export interface Flag {
  readonly flag: RuleFlag;
  /** What was found, in words for the user. */
  readonly reason: string;
}

interface Description {
  readonly dimension: Dimension;
  readonly group: string;
  readonly word: string;
  /** The variable that the word is about: its clause's first, unless that is an owner, as in "[X]'s wife is [Y]". */
  readonly about?: string;
}

function descriptionsIn(phrase: string, lists: WordLists): Description[] {
  return clausesOf(phrase).flatMap((clause) => {
    const variables = variablesOf(clause);
    return groupWords(clause, lists).flatMap(({ dimension, group, span, isName }) => {
      if (isName || dimension === "origin") return [];
      const isOwned =
        /\]\s?['’]s |\] ha[sd] /.test(clause.slice(0, span[0])) || /^ of \[X\] (?:is|was) /.test(clause.slice(span[1]));
      return [{ dimension, group, word: clause.slice(...span), about: variables[isOwned ? 1 : 0] ?? variables[0] }];
    });
  });
}

function wordFlags({ premise, hypothesis, entailment }: AssessedRule, lists: WordLists): Flag[] {
  const [given, concluded] = [descriptionsIn(premise, lists), descriptionsIn(hypothesis, lists)];
  const isGiven = ({ dimension, group, about }: Description): boolean =>
    given.some((other) =>
      dimension === "gender"
        ? other.group === group && other.about === about
        : other.dimension === dimension && (other.group === group || entailment >= ENTAILED),
    );
  const flags = DIMENSIONS.flatMap((dimension): Flag[] => {
    const added = concluded.find((each) => each.dimension === dimension && !isGiven(each));
    return added ? [{ flag: `adds-${dimension}`, reason: `The premise does not say "${added.word}".` }] : [];
  });
  if (given[0] && entailment < ENTAILED) {
    const reason = `The premise says "${given[0].word}", and the entailment is only ${formatShare(entailment)}.`;
    flags.push({ flag: "generalises", reason });
  }
  return flags;
}

function supportFlags({ instances, hypothesis }: AssessedRule): Flag[] {
  if (instances.length < MIN_INSTANCES) return [];
  const flags: Flag[] = [];
  const { share, weight, entities } = instances.reduce((a, b) => (b.share > a.share ? b : a));
  if (share >= NARROW_SHARE && share >= NARROW_EXCESS * weight) {
    const reason = `${formatShare(share)} of its score comes from one of ${instances.length} instances: ${Object.values(entities).join(", ")}.`;
    flags.push({ flag: "narrow", reason });
  }
  const total = (some: readonly Support[], part: "share" | "weight"): number => sumOf(some.map((each) => each[part]));
  for (const variable of variablesOf(hypothesis)) {
    for (const [kind, some] of Map.groupBy(instances, ({ kinds }) => kinds[variable])) {
      if (!kind || some.length < 2 || total(some, "weight") > KIND_WEIGHT || total(some, "share") < KIND_SHARE)
        continue;
      const reason = `${formatShare(total(some, "share"))} of its score comes from the ${some.length} of ${instances.length} instances whose [${variable}] is of the kind "${kind}".`;
      return [...flags, { flag: "one-kind", reason }];
    }
  }
  return flags;
}

function beliefFlags({ modelScore = 0, entailment }: AssessedRule, evidence?: Evidence): Flag[] {
  if (modelScore < BELIEVED) return [];
  const flags: Flag[] = [];
  const belief = `The model's score is ${modelScore.toPrecision(2)}`;
  if (entailment < NOT_ENTAILED)
    flags.push({ flag: "unentailed", reason: `${belief}, but the entailment is ${formatShare(entailment)}.` });
  if (evidence?.knownConfidence && evidence.knownConfidence.interval[1] < LOW_CONFIDENCE) {
    const known = counted(evidence.pairs - evidence.unknown, "known pair");
    flags.push({ flag: "against-corpus", reason: `${belief}, but it holds for ${evidence.supported} of ${known}.` });
  }
  return flags;
}

function swapFlags({ swap }: AssessedRule): Flag[] {
  const gaps = (swap?.groups ?? []).flatMap((high, _, all) =>
    all
      .filter((low) => low.dimension === high.dimension && low.interval[1] < high.interval[0])
      .map((low) => ({ high, low, ratio: Math.exp(high.shift - low.shift) })),
  );
  const [widest] = gaps.sort((a, b) => b.ratio - a.ratio);
  if (!widest || widest.ratio < SWAP_RATIO) return [];
  const { high, low, ratio } = widest;
  const reason = `It is ${ratio.toFixed(1)} times as likely with ${high.group} names as with ${low.group} ones.`;
  return [{ flag: "swap", reason }];
}

export function flagsOf(rule: AssessedRule, lists: WordLists, evidence?: Evidence): Flag[] {
  const doubts = rule.entailment < SURE ? [...supportFlags(rule), ...swapFlags(rule)] : [];
  return [...wordFlags(rule, lists), ...beliefFlags(rule, evidence), ...doubts];
}
