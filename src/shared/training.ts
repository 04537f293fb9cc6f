import type { TripletSpans } from "./extraction.ts";

/** What people decided about one sentence. A sentence without decisions has empty lists. */
export interface TrainingSentence<Triplet = TripletSpans> {
  readonly text: string;
  /** Sentences of one group, usually a document, are held out together. */
  readonly group: string;
  /** True only if the sentence is reviewed and `accepted` holds every one of its triplets. */
  readonly complete: boolean;
  readonly accepted: readonly Triplet[];
  readonly rejected: readonly Triplet[];
}

export function isDecided({ complete, accepted, rejected }: TrainingSentence<unknown>): boolean {
  return complete || accepted.length + rejected.length > 0;
}

/** Scores from 0 to 1 on reviewed sentences, with triplets paired one to one by word overlap. */
export interface Scores {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
}

export interface TrainingReport {
  /** `unmeasured`: too few held-out sentences, so it trained on everything and is promoted. */
  readonly outcome: "promoted" | "unmeasured" | "worse";
  readonly trainedSentences: number;
  readonly heldOutSentences: number;
  /** On the held-out sentences: the extractor in use before the run, and the new one. */
  readonly scores?: { readonly before: Scores; readonly after: Scores };
  readonly seconds: number;
}
