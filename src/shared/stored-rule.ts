// Rules as a project holds them.
import { z } from "zod";
import { RULE_STATUSES } from "./rule-review.ts";
import { AssessedRule, ErrorTag } from "./rule.ts";
import { Name } from "./schema.ts";

export const MAX_RULES = 5000;

/** The label that a clause stands for. With `swap`, the label's head is the clause's second variable. */
export const Reading = z.object({ label: Name, swap: z.boolean().optional() });
export type Reading = z.infer<typeof Reading>;

export const StoredRule = AssessedRule.extend({
  /** A hash of its words. */
  id: z.string(),
  /** Orders the rules, and those of one induction by their rank. */
  number: z.int(),
  status: z.enum(RULE_STATUSES),
  tags: z.array(ErrorTag).readonly(),
  note: z.string().optional(),
  /** A suspect was listed for its flags rather than its rank. */
  origin: z.enum(["model", "suspect", "person"]),
  /** The labels that its sides stand for, besides any whose name or template they repeat. */
  premiseLabel: Reading.optional(),
  hypothesisLabel: Reading.optional(),
  /** It suggests no triplets, and does a rule's other work. */
  quiet: z.boolean().optional(),
});
export type StoredRule = z.infer<typeof StoredRule>;

/** What decides which triplets a rule reads and suggests. */
export type WorkingRule = Pick<
  StoredRule,
  "id" | "premise" | "hypothesis" | "premiseLabel" | "hypothesisLabel" | "quiet"
>;

/** A null clears a value. */
export const RuleChange = StoredRule.pick({ status: true, tags: true, quiet: true })
  .extend({ note: z.string().max(10_000), hypothesisLabel: Reading.nullable() })
  .partial();
export type RuleChange = z.infer<typeof RuleChange>;

export function ruleText({ premise, hypothesis }: Pick<StoredRule, "premise" | "hypothesis">): string {
  return `${premise} ⇒ ${hypothesis}`;
}
