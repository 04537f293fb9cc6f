import { oc, type } from "@orpc/contract";
import type { Origin } from "../decision.ts";
import type { Page } from "./views.ts";

/** The sentences behind a finding: how many, and the first fifty. `number` counts from 1, as the window does. */
export type Evidence = Page<{ readonly key: string; readonly number: number }>;

/** Sentences that differ at most in case, accents and spacing. */
export interface Duplicate {
  readonly text: string;
  /** Two of them are reviewed, and have different accepted triplets. */
  readonly differ: boolean;
  readonly sentences: Evidence;
}

/** Two things that one sentence relates by other labels, or in another direction, than another does. */
export interface Conflict {
  readonly ends: readonly [string, string];
  /** The commonest first. Each says what a sentence states of the two, such as "Ada · employer · Acme". */
  readonly readings: { readonly statements: string[]; readonly sentences: Evidence }[];
}

/** Only accepted triplets count. Of duplicates and conflicts, the 200 most serious are listed. */
export interface Health {
  readonly triplets: number;
  /** The commonest first, unused ones too. Null stands for no label. */
  readonly labels: { readonly label: string | null; readonly triplets: number }[];
  readonly origins: { readonly origin: Origin; readonly triplets: number }[];
  readonly duplicates: Page<Duplicate>;
  readonly conflicts: Page<Conflict>;
}

export const health = oc.output(type<Health>());
