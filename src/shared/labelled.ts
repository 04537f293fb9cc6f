// What extraction with labels reads and gives. Offsets count from the sentence's start.
import type { Extraction, ExtractionInput } from "./extraction.ts";
import type { Schema } from "./schema.ts";
import type { Span } from "./span.ts";
import type { TrainingSentence } from "./training.ts";

/** The part of a schema that the extractor reads. */
export type LabelSet = Pick<Schema, "labels" | "types">;

export interface LabelledSpans {
  readonly head: Span;
  readonly tail: Span;
  readonly label: string;
}

export interface TypedSpan {
  readonly span: Span;
  readonly type?: string;
}

/** With a head fixed, the extractor completes the triplet; with a head and a tail, it ranks the labels both ways. */
export interface LabelledInput extends ExtractionInput {
  /** Mentions that are known already. They are always considered, and keep their types. */
  readonly mentions?: readonly TypedSpan[];
}

/** A labelled triplet that the search explored. Types are given if the label set has any. */
export interface LabelledExtraction extends LabelledSpans, Pick<Extraction, "confidence" | "chosen" | "edge"> {
  readonly headType?: string;
  readonly tailType?: string;
}

export interface LabelledSentence extends TrainingSentence<LabelledSpans> {
  /** The mentions that people made or accepted, in a triplet or not. */
  readonly mentions: readonly TypedSpan[];
}

/** The chosen triplets and alternatives of an extractor that did not train on the sentence. */
export interface Prediction {
  /** An index into the request's sentences. */
  readonly sentence: number;
  readonly triplets: readonly LabelledExtraction[];
}
