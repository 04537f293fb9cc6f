import { availableParallelism } from "node:os";
import { type ErrorCode, TercetError } from "../../shared/error.ts";
import type { Example, SynthesizeRequest } from "../../shared/example.ts";
import type { Extraction, ExtractionInput } from "../../shared/extraction.ts";
import type {
  LabelledExtraction,
  LabelledInput,
  LabelledSentence,
  LabelSet,
  Prediction,
} from "../../shared/labelled.ts";
import { DEFAULT_GENERATOR } from "../../shared/language-model.ts";
import type { Progress } from "../../shared/progress.ts";
import type { Audit, AuditRequest } from "../../shared/rule-audit.ts";
import type {
  AssessedRule,
  AssessmentRequest,
  Explanation,
  Induction,
  InductionRequest,
  Rule,
} from "../../shared/rule.ts";
import type { TrainingReport, TrainingSentence } from "../../shared/training.ts";

export interface ExtractRequest {
  /** Path of an extractor file. */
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
  /** Sentences with a decision, the latest first, and up to a few hundred without. */
  readonly sentences: readonly TrainingSentence[];
  readonly thorough: boolean;
}

export interface ExtractLabelledRequest {
  /** Path of the starter for labels, or of a version. */
  readonly extractor: string;
  readonly labelSet: LabelSet;
  readonly sentences: readonly LabelledInput[];
}

export interface CrossPredictRequest {
  readonly labelSet: LabelSet;
  /** Sentences with a decision, the latest first. */
  readonly sentences: readonly LabelledSentence[];
}

export interface RetrainLabelledRequest
  extends CrossPredictRequest, Pick<RetrainRequest, "current" | "out" | "thorough"> {
  /** The name that `addEncoder` gave. By default, the starter's encoder. */
  readonly encoder?: string;
  /** Synthetic examples. They are trained on, and never measured on. A hard negative's triplet is a rejected one. */
  readonly examples?: readonly LabelledSentence[];
  /** What approved rules say of the labels, the best first. The version keeps them. */
  readonly explanations?: readonly Explanation[];
}

/** The work that the model process does. */
export interface ModelWork {
  /** Per sentence: the chosen triplets, then the alternatives, each by falling confidence. */
  extract: (request: ExtractRequest) => Extraction[][];
  retrain: (request: RetrainRequest) => TrainingReport;
  /** In the same order. With head and tail fixed, it ranks the labels in both directions, and may choose none. */
  extractLabelled: (request: ExtractLabelledRequest) => LabelledExtraction[][];
  retrainLabelled: (request: RetrainLabelledRequest) => TrainingReport;
  /** What an extractor that trained on other sentences finds in each. */
  crossPredict: (request: CrossPredictRequest) => Prediction[];
  synthesize: (request: SynthesizeRequest) => Example[];
  /** Rounds the weights of the default models now, which their first use would otherwise wait for. */
  prepareModels: (request: Record<string, never>) => void;
  induceRules: (request: InductionRequest) => Induction;
  /** All that induction would say of these hypotheses, in their order. */
  assessRules: (request: AssessmentRequest) => AssessedRule[];
  /** Only the entailment, which is quick and needs no language model. The sides need no variables. */
  checkRules: (request: { readonly rules: readonly Rule[] }) => AssessedRule[];
  auditModels: (request: AuditRequest) => Audit;
}

/** For the jobs that run language models: their names. `undefined` is the default one. */
export const LANGUAGE_MODELS_OF: { readonly [K in Kind]?: (request: RequestOf<K>) => (string | undefined)[] } = {
  synthesize: ({ model = DEFAULT_GENERATOR }) => [model],
  induceRules: ({ model }) => [model],
  assessRules: ({ model }) => [model],
  auditModels: ({ models }) => [...models],
};

export type Kind = keyof ModelWork;
export type RequestOf<K extends Kind> = Parameters<ModelWork[K]>[0];
export type ResultOf<K extends Kind> = ReturnType<ModelWork[K]>;

export interface Job<K extends Kind = Kind> {
  readonly id: number;
  readonly kind: K;
  readonly request: RequestOf<K>;
  /** A background job pauses between native runs while any other kind of job is under way. */
  readonly background: boolean;
}

/** A failure travels as data, since cloning an error drops its class and code. */
export type Answer = { readonly result: unknown } | { readonly failure: { code?: ErrorCode; message: string } };

export interface ChildCalls {
  run(job: Job): Promise<Answer>;
  cancel(id: number): void;
}

export interface ParentCalls {
  progress(id: number, progress: Progress): void;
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

export function cancellation(): TercetError {
  return new TercetError("cancelled", "The job was cancelled.");
}

/** Our matrices are small, and more than eight threads only wait for each other. */
export const DEFAULT_THREADS = Math.min(availableParallelism(), 8);
