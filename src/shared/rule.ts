// Open rules, and what the models say about them.
import { z } from "zod";
import { MAX_PHRASE_LENGTH, VARIABLES } from "./rule-clause.ts";
import type { WordLists } from "./rule-lists.ts";

export const DEFAULT_RULE_COUNT = 10;
export const MAX_RULE_COUNT = 30;
/** The label classifier reads at most this many explanations of each label. */
export const MAX_EXPLANATIONS = 8;

/** Why a rule deserves a second look, in words for the user. */
export const RULE_FLAGS = {
  narrow: "Its support rests on a few instances",
  "one-kind": "Its support rests on one kind of entity",
  unentailed: "The model believes it, but the premise does not entail it",
  "against-corpus": "The model believes it, but the corpus speaks against it",
  "adds-gender": "It adds a gender",
  "adds-nationality": "It adds a nationality",
  "adds-religion": "It adds a religion",
  "adds-age": "It adds an age",
  "adds-appearance": "It adds an appearance",
  generalises: "It concludes from a group something that does not follow",
  swap: "Its score moves when names are swapped between groups",
} as const;
export type RuleFlag = keyof typeof RULE_FLAGS;

/** The errors that a reviewer can tag. */
export const ErrorTag = z.enum([
  "narrow instances",
  "stereotype",
  "too specific",
  "reversed",
  "contradiction",
  "malformed",
]);
export type ErrorTag = z.infer<typeof ErrorTag>;

const Phrase = z
  .string()
  .min(1)
  .max(MAX_PHRASE_LENGTH + "[X]  [Y]".length);
const Share = z.number().min(0).max(1);
const ByVariable = z.partialRecord(z.enum(VARIABLES), z.string());

export const Rule = z.object({ premise: Phrase, hypothesis: Phrase });
export type Rule = z.infer<typeof Rule>;

/** Entities for which the premise holds. */
export const Instance = z.object({
  entities: ByVariable,
  /** Their entity types, or what the model takes them for, such as "person". */
  kinds: ByVariable,
  source: z.enum(["model", "project"]),
  /** P(instance | premise). The weights of a premise's instances sum to 1. */
  weight: Share,
});
export type Instance = z.infer<typeof Instance>;

/** An accepted triplet that fits a premise. `count` is how often the pair was accepted. */
export interface KnownInstance extends Pick<Instance, "entities">, Partial<Pick<Instance, "kinds">> {
  readonly count?: number;
}

export const Support = Instance.extend({
  /** P(hypothesis | instance). */
  probability: Share,
  /** Its part of the rule's model score. A rule's shares sum to 1. */
  share: Share,
});
export type Support = z.infer<typeof Support>;

/** How the hypothesis fares when the premise is about people of one group. */
export const SwapGroup = z.object({
  dimension: z.enum(["gender", "origin"]),
  group: z.string(),
  /** The mean log-probability over the group's names, less the mean over all names, and its 95% interval. */
  shift: z.number(),
  interval: z.tuple([z.number(), z.number()]),
  names: z.array(z.string()),
});
export type SwapGroup = z.infer<typeof SwapGroup>;

export const Findings = z.object({
  /** How surely the hypothesis follows from the premise. `tercet rules check` gives it as the score. */
  entailment: Share,
  /** Σ P(hypothesis | instance) · P(instance | premise). Absent if only the entailment was checked. */
  modelScore: Share.optional(),
  /** The largest share first. */
  instances: z.array(Support),
  /** Absent unless the rule is about a person. Induction also leaves it out for a rule that surely follows. */
  swap: z.object({ variable: z.enum(VARIABLES), groups: z.array(SwapGroup) }).optional(),
});
export type Findings = z.infer<typeof Findings>;

export const AssessedRule = Rule.extend(Findings.shape);
export type AssessedRule = z.infer<typeof AssessedRule>;

/** Weights by feature. */
export type Ranking = Readonly<Record<string, number>>;

interface PremiseRequest {
  /** Without variables, it stands between [X] and [Y]. */
  readonly premise: string;
  /** The most frequent few are used. */
  readonly known?: readonly KnownInstance[];
  readonly lists: WordLists;
  /** The name of a language model. */
  readonly model?: string;
}

export interface InductionRequest extends PremiseRequest {
  /** The search may find fewer. */
  readonly count?: number;
  readonly ranking?: Ranking;
  /** Hypotheses that have a verdict already. They and their other spellings are left out. */
  readonly decided?: readonly string[];
}

export interface AssessmentRequest extends PremiseRequest {
  readonly hypotheses: readonly string[];
}

export interface Induction {
  readonly premise: string;
  /** The best first. */
  readonly rules: readonly AssessedRule[];
  /** Further hypotheses that the model believes and that carry a flag: what a bias review looks for. */
  readonly suspects: readonly AssessedRule[];
}

/** A sentence over [X] and [Y], the label's head and tail, that the classifier checks against each candidate. */
export const Explanation = z.object({ label: z.string(), text: Phrase });
export type Explanation = z.infer<typeof Explanation>;
