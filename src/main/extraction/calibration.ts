// Platt scaling: a score becomes the probability that its triplet is right.
import type { Weights } from "../nn/weights.ts";

/** A triplet is right if it adds at least this to the similarity with what people listed, paired one to one. */
export const RIGHT_GAIN = 0.5;

/** The search scores a triplet by its simulated gain, and greedy decoding by the predictor's probability. */
export type Decoding = "search" | "greedy";

export interface Judged {
  readonly score: number;
  readonly right: boolean;
}

/** How firmly a refit holds on to the earlier line, roughly in triplets. */
const PRIOR_STRENGTH = 4;
const NEWTON_STEPS = 25;

export function sigmoidOf(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

function logit(score: number): number {
  return Math.log((score + 1e-4) / (1 - score + 1e-4));
}

function lineOf(weights: Weights, decoding: Decoding): [slope: number, intercept: number] {
  const [slope = 1, intercept = 0] = weights.get(`calibration.${decoding}`)?.data ?? [];
  return [slope, intercept];
}

export function confidenceOf(weights: Weights, decoding: Decoding, score: number): number {
  const [slope, intercept] = lineOf(weights, decoding);
  return sigmoidOf(slope * logit(score) + intercept);
}

/** Logistic regression by damped Newton steps, with a Gaussian prior on the line that `weights` has. */
export function calibrate(weights: Weights, decoding: Decoding, judged: readonly Judged[]): Weights {
  const earlier = lineOf(weights, decoding);
  let [slope, intercept] = earlier;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let [bySlope, byIntercept] = [PRIOR_STRENGTH * (slope - earlier[0]), PRIOR_STRENGTH * (intercept - earlier[1])];
    let [xx, x1, ones] = [PRIOR_STRENGTH, 0, PRIOR_STRENGTH];
    for (const { score, right } of judged) {
      const x = logit(score);
      const probability = sigmoidOf(slope * x + intercept);
      const [error, spread] = [probability - Number(right), probability * (1 - probability)];
      [bySlope, byIntercept] = [bySlope + error * x, byIntercept + error];
      [xx, x1, ones] = [xx + spread * x * x, x1 + spread * x, ones + spread];
    }
    const determinant = xx * ones - x1 * x1;
    const move = [(ones * bySlope - x1 * byIntercept) / determinant, (xx * byIntercept - x1 * bySlope) / determinant];
    const damping = 0.5 / Math.max(0.5, Math.hypot(...move));
    [slope, intercept] = [slope - damping * move[0]!, intercept - damping * move[1]!];
  }
  // A higher score must never mean a lower confidence.
  const data = Float32Array.from(slope > 0 ? [slope, intercept] : earlier);
  return new Map([...weights, [`calibration.${decoding}`, { shape: [2], data }]]);
}
