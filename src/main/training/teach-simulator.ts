import { SIMULATOR_FEATURES } from "../extraction/simulator-features.ts";
import { simulatorLogits } from "../extraction/simulator.ts";
import { softplus } from "../nn/activations.ts";
import { multiply, scale, subtract, sum } from "../nn/arithmetic.ts";
import { oneOf } from "../nn/random.ts";
import { type Training, train } from "../nn/trainer.ts";
import { input } from "../nn/value.ts";
import type { Weights } from "../nn/weights.ts";
import type { Sample } from "./rehearsal.ts";
import type { Workshop } from "./course.ts";

const ROWS = 512;

/** Trains the simulator to predict the samples' gains, by cross-entropy. */
export function teachSimulator(
  weights: Weights,
  samples: readonly Sample[],
  course: Pick<Training, "steps" | "rate" | "decay">,
  { runtime, random }: Workshop,
): Promise<Weights> {
  return train({
    ...course,
    weights,
    random,
    runtime: { ...runtime, threads: 1 },
    loss(parameter) {
      const logits = simulatorLogits(parameter);
      return scale(sum(subtract(softplus(logits), multiply(logits, input("gains", ["rows", 1])))), 1 / ROWS);
    },
    batch() {
      const features = new Float32Array(ROWS * SIMULATOR_FEATURES);
      const gains = new Float32Array(ROWS).map((_, row) => {
        const sample = oneOf(samples, random);
        features.set(sample.features, row * SIMULATOR_FEATURES);
        return sample.gain;
      });
      return {
        features: { shape: [ROWS, SIMULATOR_FEATURES], data: features },
        gains: { shape: [ROWS, 1], data: gains },
      };
    },
  });
}
