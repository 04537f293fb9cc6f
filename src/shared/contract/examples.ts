import { oc, type } from "@orpc/contract";
import { z } from "zod";
import { ExampleChange, type StoredExample } from "../curation.ts";
import type { Fault } from "../example.ts";
import type { Skew } from "../rule-groups.ts";
import { Name } from "../schema.ts";
import { job } from "./job.ts";
import type { Update } from "./views.ts";

export const MAX_WRITTEN = 500;

export const ExampleOrder = z.object({
  label: Name,
  /** How many stated examples, and how many hard negatives, should pass the checks. */
  count: z.int().min(0).max(MAX_WRITTEN),
  negatives: z.int().min(0).max(MAX_WRITTEN),
  /** The id of the example to imitate. */
  like: z.string().optional(),
  model: z.string().optional(),
});
export type ExampleOrder = z.infer<typeof ExampleOrder>;

export interface Written {
  readonly stated: number;
  readonly negatives: number;
  readonly filtered: number;
}

/** Of one label. Variety and skew are over the stated examples that passed or were rescued, less the dropped. */
export interface ExampleReport {
  readonly written: number;
  readonly passed: number;
  readonly kept: number;
  readonly dropped: number;
  readonly reasons: { readonly value: Fault; readonly count: number }[];
  readonly usable: number;
  /** How many different ones there are. A wording is the words between head and tail. */
  readonly variety: Readonly<Record<"heads" | "tails" | "wordings", number>>;
  readonly skews: Skew[];
}

/** Updates carry the examples that changed. */
export const examples = {
  list: oc.output(type<StoredExample[]>()),
  /** Stores each batch as it is written, outside the undo history. What was written before a cancellation stays. */
  write: oc.input(ExampleOrder).output(job<Written>()),
  /** One undo step. */
  change: oc.input(z.object({ examples: z.array(z.string()), change: ExampleChange })).output(type<Update>()),
  remove: oc.input(z.object({ examples: z.array(z.string()) })).output(type<Update>()),
  report: oc.input(z.object({ label: Name })).output(type<ExampleReport>()),
};
