import { expect, test } from "vitest";
import { seededRandom } from "../nn/random.ts";
import { calibrate, confidenceOf } from "./calibration.ts";

const random = seededRandom(9);
const truth = (score) => 1 / (1 + Math.exp(1 - 0.5 * Math.log(score / (1 - score))));

test("overconfident scores become the share that is right", () => {
  const judged = Array.from({ length: 20_000 }, random).map((score) => ({ score, right: random() < truth(score) }));
  const weights = calibrate(new Map(), "search", judged);
  for (const score of [0.1, 0.5, 0.9]) expect(confidenceOf(weights, "search", score)).toBeCloseTo(truth(score), 1);
  expect(confidenceOf(weights, "greedy", 0.9)).toBeCloseTo(0.9);
});

test("one triplet moves the line a little, and contrary ones never reverse it", () => {
  const nudged = confidenceOf(calibrate(new Map(), "search", [{ score: 0.6, right: false }]), "search", 0.6);
  expect(nudged).toBeGreaterThan(0.5);
  expect(nudged).toBeLessThan(0.6);
  const contrary = Array.from({ length: 500 }, random).map((score) => ({ score, right: score < 0.5 }));
  const weights = calibrate(new Map(), "search", contrary);
  expect(confidenceOf(weights, "search", 0.9)).toBeGreaterThan(confidenceOf(weights, "search", 0.1));
});
