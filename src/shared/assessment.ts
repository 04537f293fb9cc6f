// How well an extractor does on sentences that it did not train on.
import type { Statement } from "./edits/suggest.ts";
import type { ExtractorName } from "./extractor-in-use.ts";
import type { Interval } from "./interval.ts";
import type { Scores } from "./training.ts";

/** With fewer triplets than this, a score is shown as too uncertain to rely on. */
export const MIN_TRIPLETS = 20;

export interface Measure {
  /** How many triplets people accepted, and how many the extractor found. */
  readonly accepted: number;
  readonly found: number;
  readonly scores: Scores;
  /** With 95% confidence. */
  readonly intervals: Readonly<Record<keyof Scores, Interval>>;
}

/** An accepted triplet, one that a labelled extractor found, or two that belong together. */
export interface Finding {
  /** The sentence's key. */
  readonly sentence: string;
  /** `label`, `direction` and `bounds` name what differs between the two. */
  readonly kind: "right" | "label" | "direction" | "bounds" | "missed" | "extra";
  readonly accepted?: Statement;
  readonly found?: Statement;
  /** From 0 to 1: how firmly the extractor disagrees. */
  readonly doubt: number;
}

/** The findings with the same accepted label, found label and kind. Null stands for no triplet. */
export interface Confusion {
  readonly accepted: string | null;
  readonly found: string | null;
  readonly kind: Finding["kind"];
  readonly findings: Finding[];
}

export function confusionOf(findings: readonly Finding[]): Confusion[] {
  const cellOf = ({ accepted, found, kind }: Finding): Omit<Confusion, "findings"> => ({
    accepted: accepted?.label ?? null,
    found: found?.label ?? null,
    kind,
  });
  const cells = Map.groupBy(findings, (finding) => JSON.stringify(cellOf(finding)));
  return Array.from(cells.values(), (same) => ({ ...cellOf(same[0]!), findings: same }));
}

export interface Assessment extends Measure {
  readonly sentences: number;
  /** These two are empty for an open extractor. */
  readonly labels: (Measure & { readonly label: string })[];
  readonly findings: Finding[];
}

export type VersionAssessment = ExtractorName & Assessment;

export interface Audit extends VersionAssessment {
  /** How many sentences were drawn. `sentences` counts those that are reviewed. */
  readonly drawn: number;
}

export interface CrossCheck extends Assessment {
  /** The firmest disagreements first. */
  readonly mistakes: Finding[];
}

export interface LearningCurve {
  /** Every point is scored on the same sentences. */
  readonly heldOutSentences: number;
  /** From the starter, which trained on none, upwards. */
  readonly points: (Measure & { readonly trainedSentences: number })[];
}
