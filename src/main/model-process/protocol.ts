import type { Extraction, ExtractionInput } from "../../shared/extraction.ts";
import type { Scores, TrainingReport, TrainingSentence } from "../../shared/training.ts";

export interface ExtractRequest {
  /** Path of an extractor file. A file that has been used must not change. */
  readonly extractor: string;
  readonly sentences: readonly ExtractionInput[];
  /** Plays sampled per sentence; 0 turns the search off and decodes greedily. */
  readonly plays: number;
}

export interface RetrainRequest {
  /** Path of the extractor that training starts from and stays close to. */
  readonly starter: string;
  /** Path of the extractor in use, which the new one is compared with. */
  readonly current: string;
  /** Where to write the new extractor, whatever the outcome. */
  readonly out: string;
  /** Every sentence with a decision, and up to a few hundred without. */
  readonly sentences: readonly TrainingSentence[];
  readonly thorough: boolean;
}

export interface EvaluateRequest {
  readonly extractor: string;
  /** Only the complete ones count, and of those only the held-out ones. */
  readonly sentences: readonly TrainingSentence[];
}

/** The work that the model process does. */
export interface ModelWork {
  /** Per sentence: the chosen triplets, then the alternatives, each by falling confidence. */
  extract: (request: ExtractRequest) => Extraction[][];
  retrain: (request: RetrainRequest) => TrainingReport;
  /** `scores` is absent when there is no held-out sentence. */
  evaluate: (request: EvaluateRequest) => { heldOutSentences: number; scores?: Scores };
}

/** A started model process, as a host provides it. Messages are structured clones. */
export interface ModelChannel {
  send(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
  onExit(listener: (reason: string) => void): void;
  kill(): void;
}

/** Starts `entry.ts` in a process of its own, with these variables added to its environment. */
export type StartModelProcess = (environment: Readonly<Record<string, string>>) => ModelChannel;
