// Two predictors can score a triplet. The starter knows a label from its wording, and a project's own knows it from
// corrections.
import type { LabelSet } from "../../../shared/labelled.ts";
import type { Explanation } from "../../../shared/rule.ts";
import type { Runtime } from "../../nn/program.ts";
import type { Tensor } from "../../nn/value.ts";
import { frozen, type Weights } from "../../nn/weights.ts";
import { learnedShare } from "./mixing.ts";
import { VECTOR_WIDTH } from "./network.ts";
import type { LabelledPredictor } from "./predictor.ts";
import type { Verifier } from "./verifier.ts";
import { labelGloss, typeGloss } from "./wording.ts";

/** A project's weights, by the rows of its label set: [rows, VECTOR_WIDTH], and from 0 to 1 [rows]. */
export const [VECTORS, TRUST] = ["labels.vectors", "labels.trust"];
/** The confidence from which a project's extractor chooses a triplet, [1]. */
export const THRESHOLD = "labels.threshold";
/** The most trust that counts where the pair is not given, [1]. Below 1, the verifier always has a say there. */
export const CEILING = "labels.ceiling";
export const DEFAULT_THRESHOLD = 0.4;

const GLOSSES_PER_RUN = 32;

/** What a version learned from explanations. */
export interface Explained {
  /** Each label's in the order that its head reads them, its own template among them. */
  readonly explanations: readonly Explanation[];
  /** The heads' weights are among these. */
  readonly weights: Weights;
  readonly runtime: Runtime;
}

export interface LabelledExtractor {
  readonly starter: LabelledPredictor;
  /** Loads it when it is first needed. */
  readonly verifier: () => Promise<Verifier>;
  readonly learned?: { readonly predictor: LabelledPredictor; readonly labelSet: LabelSet };
  readonly explained?: Explained;
}

/** A predictor, ready for the rows of a label set: its labels, then its types. */
export interface Expert {
  readonly predictor: LabelledPredictor;
  readonly vectors: Tensor;
}

export interface Panel {
  /** Absent if no row needs it. */
  readonly starter?: Expert;
  readonly learned?: Expert;
  /** For each row, from 0 to 1. */
  readonly trust: readonly number[];
  readonly ceiling: number;
}

export function thresholdOf(weights?: Weights): number {
  return weights?.get(THRESHOLD)?.data[0] ?? DEFAULT_THRESHOLD;
}

export async function starterVectors(starter: LabelledPredictor, { labels, types }: LabelSet): Promise<Tensor> {
  const glosses = [...labels.map(labelGloss), ...types.map(typeGloss)];
  const data = new Float32Array(glosses.length * VECTOR_WIDTH);
  for (let first = 0; first < glosses.length; first += GLOSSES_PER_RUN) {
    data.set((await starter.vectorsOf(glosses.slice(first, first + GLOSSES_PER_RUN))).data, first * VECTOR_WIDTH);
  }
  return { shape: [glosses.length, VECTOR_WIDTH], data };
}

export async function panelFor({ starter, learned }: LabelledExtractor, labelSet: LabelSet): Promise<Panel> {
  const keys = ({ labels, types }: LabelSet): string[] => [
    ...labels.map(({ name }) => `label ${name}`),
    ...types.map(({ name }) => `type ${name}`),
  ];
  const known = learned ? keys(learned.labelSet) : [];
  const rows = keys(labelSet).map((key) => known.indexOf(key));
  const stored = (name: string): Float32Array => learned!.predictor.weights.get(name)!.data;
  const trust = rows.map((row) => (row < 0 ? 0 : stored(TRUST)[row]!));
  const vectors = { shape: [rows.length, VECTOR_WIDTH], data: new Float32Array(rows.length * VECTOR_WIDTH) };
  for (const [index, row] of rows.entries()) {
    if (row < 0) continue;
    vectors.data.set(stored(VECTORS).subarray(row * VECTOR_WIDTH, (row + 1) * VECTOR_WIDTH), index * VECTOR_WIDTH);
  }
  return {
    trust,
    ceiling: learned?.predictor.weights.get(CEILING)?.data[0] ?? 1,
    ...(trust.some((each) => learnedShare(each) < 1) && {
      starter: { predictor: starter, vectors: await starterVectors(starter, labelSet) },
    }),
    ...(trust.some((each) => each > 0) && { learned: { predictor: learned!.predictor, vectors } }),
  };
}

/** Throws unless a project's weights have a vector and a trust for each row of their label set. */
export function checkLearned(weights: Weights, { labels, types }: LabelSet): void {
  const rows = labels.length + types.length;
  frozen(weights)(VECTORS, [rows, VECTOR_WIDTH]);
  frozen(weights)(TRUST, [rows]);
}
