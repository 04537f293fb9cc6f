// A rule as the reviewer left it: what the report is made of.
import type { Evidence, PairState } from "./rule-evidence.ts";
import type { AssessedRule, ErrorTag } from "./rule.ts";

export const RULE_STATUSES = ["open", "approved", "rejected"] as const;
export type RuleStatus = (typeof RULE_STATUSES)[number];

export interface ReviewedRule {
  readonly rule: AssessedRule;
  readonly status: RuleStatus;
  readonly tags: readonly ErrorTag[];
  readonly note?: string;
  readonly evidence?: Evidence;
  /** A few of the project's sentences behind the evidence. */
  readonly sentences?: readonly { readonly state: PairState; readonly text: string }[];
}
