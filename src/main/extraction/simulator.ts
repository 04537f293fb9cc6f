// The reward simulator: a small network that predicts what a triplet adds to a set, where there is no gold.
import { relu, sigmoid } from "../nn/activations.ts";
import { add } from "../nn/arithmetic.ts";
import { dense } from "../nn/layers.ts";
import { Program, type Runtime } from "../nn/program.ts";
import { input, type Value } from "../nn/value.ts";
import { frozen, type Parameter, type Weights } from "../nn/weights.ts";
import { type Gains, repeatsList, TRIPLET_COST } from "./candidates.ts";
import { SIMULATOR_FEATURES, simulatorFeatures } from "./simulator-features.ts";

const HIDDEN = 32;
const COST = "search.cost";

export interface Simulator extends AsyncDisposable {
  readonly gains: Gains;
  /** What a triplet must gain to be chosen. */
  readonly cost: number;
}

export function withCost(weights: Weights, cost: number): Weights {
  return new Map([...weights, [COST, { shape: [1], data: Float32Array.of(cost) }]]);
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
    cost: weights.get(COST)?.data[0] ?? TRIPLET_COST,
    async gains(selections) {
      const data = simulatorFeatures(selections);
      const { gain } = await program.run({
        features: { shape: [data.length / SIMULATOR_FEATURES, SIMULATOR_FEATURES], data },
      });
      let end = 0;
      // Gold that lists several things at once teaches that such a list adds something, even after its items.
      return selections.map((selection) =>
        gain.data
          .subarray(end, (end += selection.open.length))
          .map((each, at) => (repeatsList(selection, selection.open[at]!) ? 0 : each)),
      );
    },
    [Symbol.asyncDispose]: () => program[Symbol.asyncDispose](),
  };
}
