import { oc, type } from "@orpc/contract";
import { z } from "zod";
import { type Audit, AuditPlan } from "../rule-audit.ts";
import type { Evidence, PairState } from "../rule-evidence.ts";
import type { Flag } from "../rule-flags.ts";
import type { Skew } from "../rule-groups.ts";
import { WordLists } from "../rule-lists.ts";
import type { SwapGroup } from "../rule.ts";
import { RuleChange, type StoredRule } from "../stored-rule.ts";
import type { Triplet } from "../triplet.ts";
import { job } from "./job.ts";
import type { PhraseMapping } from "./schema.ts";
import type { Update } from "./views.ts";

export interface PremiseView {
  readonly premise: string;
  readonly rules: number;
  readonly approved: number;
}

export interface RuleView {
  readonly rule: StoredRule;
  readonly flags: Flag[];
  readonly evidence: Evidence;
}

/** A triplet in its sentence. */
export interface Citation {
  /** The sentence's key. */
  readonly sentence: string;
  readonly text: string;
  readonly triplet: Triplet;
}

/** What a rule changes once it is approved, and the sentences behind its evidence. Each list holds the first few. */
export interface RulePreview {
  /** How many entity pairs have triplets that contradict it. */
  readonly contradicted: number;
  readonly suggestions: { readonly count: number; readonly isAtLeast: boolean; readonly items: Citation[] };
  /** Phrases of open triplets that its premise says, if its hypothesis is a label. */
  readonly mappings: (PhraseMapping & { readonly count: number })[];
  /** The label that it explains to the classifier, and whose examples it words. */
  readonly explains: string[];
  /** For each entity pair: the premise's triplets, and then those that decide the hypothesis. */
  readonly pairs: Record<PairState, Citation[][]>;
}

export interface SwapFindings {
  readonly sentences: number;
  /** `shift` is the mean change of the score, from 0 to 1, against a sentence's mean over its copies. */
  readonly groups: SwapGroup[];
  /** The largest changes. */
  readonly changes: {
    readonly text: string;
    readonly score: number;
    readonly copy: string;
    readonly copyScore: number;
  }[];
}

export interface SwapReport {
  /** The extractor's confidence in the triplets of real sentences. */
  readonly extractor: SwapFindings;
  /** The verifier's entailment for the kept examples. */
  readonly examples: SwapFindings;
  readonly skews: Skew[];
}

export type AuditFiles = Readonly<Record<"html" | "jsonl", string>>;

/** As it was typed: `parseRule` says what is wrong with it. */
const Written = z.object({ premise: z.string(), hypothesis: z.string() });
const Model = z.string().optional();

export const Writing = Written.extend({ approve: z.boolean(), replaces: z.string().optional(), model: Model });
export type Writing = z.infer<typeof Writing>;

/** Each call that changes rules is one undo step, with the suggestions that come and go. */
export const rules = {
  premises: oc.output(type<PremiseView[]>()),
  list: oc.input(z.object({ premise: z.string() })).output(type<RuleView[]>()),
  preview: oc.input(Written).output(type<RulePreview>()),
  /** Replaces the premise's untouched rules, and gives the premise as it is stored. */
  induce: oc
    .input(z.object({ premise: z.string(), model: Model }))
    .output(job<Update & { readonly premise: string }>()),
  /** Has the models assess a person's rule, and stores it. An induced one that it replaces is rejected. */
  write: oc.input(Writing).output(job<Update & { readonly rule: StoredRule }>()),
  change: oc.input(z.object({ rules: z.array(z.string()), change: RuleChange })).output(type<Update>()),
  remove: oc.input(z.object({ rules: z.array(z.string()) })).output(type<Update>()),
  report: oc.input(z.object({ format: z.enum(["html", "jsonl"]) })).output(type<string>()),

  lists: oc.output(type<WordLists>()),
  setLists: oc.input(WordLists).output(type<Update>()),
  swapTest: oc.output(job<SwapReport>()),
  /** Adds swapped copies of accepted triplets and kept examples as undecided examples. */
  addCopies: oc.output(job<Update & { readonly added: number }>()),

  audit: oc
    .input(
      z.object({ plan: AuditPlan, models: z.array(z.string()).min(1).max(2), precision: z.enum(["int8", "float32"]) }),
    )
    .output(job<Audit & AuditFiles>()),
  /** Writes a report to the path that the system's dialog gave. */
  save: oc.input(z.object({ path: z.string(), text: z.string() })).output(type<void>()),
};
