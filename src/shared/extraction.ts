import type { Span } from "./span.ts";

export const ROLES = ["relation", "head", "tail"] as const;
export type Role = (typeof ROLES)[number];

/** The word that a relation without a span stands for, as in an apposition. */
export const IMPLIED_RELATION = "is";

/**
 * Where a triplet lies in its sentence, with offsets from the sentence's start.
 * A null relation is the implied "is"; a null tail is empty, as in "She resigned".
 */
export interface TripletSpans {
  readonly head: Span;
  readonly relation: Span | null;
  readonly tail: Span | null;
}

/** A triplet that the search explored. */
export interface Extraction extends TripletSpans {
  /** The calibrated probability that a person would list this triplet. */
  readonly confidence: number;
  /** True if the search chose it; the others are its alternatives. */
  readonly chosen: boolean;
  /** Its edge in the search tree, at the move that chose it or, for an alternative, its most visited. */
  readonly edge: { readonly visits: number; readonly prior: number; readonly value: number };
}

/** A sentence to extract from. With `fixed`, the search completes triplets that have those slots. */
export interface ExtractionInput {
  readonly text: string;
  readonly fixed?: { readonly head?: Span; readonly tail?: Span };
}

/** Plays sampled per sentence unless the user says otherwise. */
export const DEFAULT_PLAYS = 20;
export const MAX_PLAYS = 1024;
