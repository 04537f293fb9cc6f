// The reward simulator: a small network that predicts what a triplet adds to a set, where there is no gold.
import { relu, sigmoid } from "../nn/activations.ts";
import { add } from "../nn/arithmetic.ts";
import { dense } from "../nn/layers.ts";
import { Program, type Runtime } from "../nn/program.ts";
import { input, type Value } from "../nn/value.ts";
import { frozen, type Parameter, type Weights } from "../nn/weights.ts";
import type { Gains } from "./candidates.ts";
import { SIMULATOR_FEATURES, simulatorFeatures } from "./simulator-features.ts";

const HIDDEN = 32;

export interface Simulator extends AsyncDisposable {
  readonly gains: Gains;
}

/** The logit of each row's gain, [rows, 1]. */
export function simulatorLogits(parameter: Parameter): Value {
  const features = input("features", ["rows", SIMULATOR_FEATURES]);
  const hidden = relu(dense(parameter, "simulator.hidden", features, HIDDEN));
  return add(
    dense(parameter, "simulator.output", hidden, 1, 0.1),
    dense(parameter, "simulator.direct", features, 1, 0.1),
  );
}

export async function compileSimulator(weights: Weights, runtime: Runtime): Promise<Simulator> {
  const program = await Program.compile({ gain: sigmoid(simulatorLogits(frozen(weights))) }, runtime);
  return {
    async gains(selections) {
      const data = simulatorFeatures(selections);
      const { gain } = await program.run({
        features: { shape: [data.length / SIMULATOR_FEATURES, SIMULATOR_FEATURES], data },
      });
      let end = 0;
      return selections.map(({ open }) => gain.data.subarray(end, (end += open.length)));
    },
    [Symbol.asyncDispose]: () => program[Symbol.asyncDispose](),
  };
}
