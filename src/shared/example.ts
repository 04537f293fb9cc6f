// Synthetic examples, as the generator is asked for them and as it gives them.
import type { LabelledSpans, LabelSet } from "./labelled.ts";

/** `stated` shows the label. The others are hard negatives: their triplet is one to reject. */
export const EXAMPLE_KINDS = ["stated", "unrelated", "denied", "reversed"] as const;
export type ExampleKind = (typeof EXAMPLE_KINDS)[number];

/** The checks that an example can fail, in words for the user. */
export const FAULTS = {
  mentions: "A mention is missing from the sentence",
  garbled: "The sentence is unfinished or repeats itself",
  unsupported: "The sentence does not state the label",
  direction: "It reads the other way round",
  rival: "Another label fits better",
  stated: "A negative, but the sentence states the label",
  duplicate: "Nearly the same as another sentence",
  entity: "Its entity is used too often",
  pattern: "Its wording is used too often",
} as const;
export type Fault = keyof typeof FAULTS;

/** A sentence with one triplet, real or synthetic. */
export interface Shown extends LabelledSpans {
  readonly text: string;
}

/** Head and tail are absent only with the fault `mentions`. */
export interface Example extends Pick<Shown, "text" | "label">, Partial<Pick<Shown, "head" | "tail">> {
  readonly kind: ExampleKind;
  /** From 0 to 1: how sure the verifier is that the sentence is of its kind. */
  readonly score: number;
  /** An example without any has passed. */
  readonly faults: readonly Fault[];
  /** With the fault `rival`: that label. */
  readonly rival?: string;
}

/** What the generator is told about one label. Nothing in it may come from a held-out document. */
export interface Commission {
  readonly labelSet: LabelSet;
  readonly label: string;
  /** The name of a language model. By default, `DEFAULT_GENERATOR`. */
  readonly model?: string;
  /** The label's accepted triplets in real sentences. */
  readonly accepted?: readonly Shown[];
  /** The label's examples that a person kept. They are imitated. */
  readonly kept?: readonly Shown[];
  /** The label's other examples that passed or that a person dropped. They are not written again. */
  readonly earlier?: readonly Shown[];
  /** The best that have passed in this run. They are imitated while there is too little else. */
  readonly best?: readonly Shown[];
  /** Write only more like this one. */
  readonly like?: Shown;
  /** A sample of the corpus's sentences, whose style is imitated. */
  readonly corpus?: readonly string[];
  /** Mentions from the corpus that could be the label's head, and its tail. */
  readonly heads?: readonly string[];
  readonly tails?: readonly string[];
  /** Other ways to say the label, from approved rules, as templates over `[X]` and `[Y]`. */
  readonly wordings?: readonly string[];
}

/** One batch of examples, which takes a few seconds. */
export interface SynthesizeRequest extends Commission {
  readonly seed: number;
  /** How many sentences to write that should state the label, and how many hard negatives. */
  readonly stated: number;
  readonly negatives: number;
}

export function isPassed(example: Example): example is Example & Shown {
  return example.faults.length === 0;
}
