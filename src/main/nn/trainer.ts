// AdamW (Loshchilov and Hutter, 2019). The loss, its gradient and the update are one graph, run once per batch.
import { add, divide, multiply, scale, sqrt, subtract } from "./arithmetic.ts";
import { gradients } from "./gradients.ts";
import { concat, mergeAxes } from "./layout.ts";
import { type Feeds, Program, type Runtime } from "./program.ts";
import type { Random } from "./random.ts";
import { input, operator, scalar, sizeOf, type Tensor, type Value } from "./value.ts";
import type { Parameter, Weights } from "./weights.ts";

const MOMENTUM_DECAY = 0.9;
const VARIANCE_DECAY = 0.99;
const EPSILON = 1e-8;
const MAX_GRADIENT_NORM = 1;
const WARM_UP_SHARE = 0.06;

export interface Training {
  /** Builds the loss, a single number. Every weight that it asks `parameter` for is trained. */
  readonly loss: (parameter: Parameter) => Value;
  /** Where training starts. A weight that is missing here starts at random. */
  readonly weights: Weights;
  readonly steps: number;
  readonly batch: (step: number) => Feeds | Promise<Feeds>;
  /** The peak of a short warm-up and a linear decay. */
  readonly rate: number;
  /** Weights decay towards where they started, not towards zero, so that fine-tuning forgets less. */
  readonly decay: number;
  readonly random: Random;
  readonly runtime: Runtime;
  /** The folder of the loss's external values. */
  readonly folder?: string;
  readonly onStep?: (step: number, loss: number) => void;
}

/**
 * One update of all weights, as a flat vector. Each operator is a pass over all of them, so the two averages are kept
 * as decaying sums, and their factors go into the step's size.
 */
function update(gradient: Value, decay: number): Record<"nextWeights" | "nextMomentum" | "nextVariance", Value> {
  const vector = (name: string): Value => input(`adam.${name}`, gradient.shape);
  const number = (name: string): Value => input(`adam.${name}`, [1]);

  const rate = number("rate");
  const norm = operator("ReduceL2", [gradient], { shape: [1] });
  const clipped = multiply(
    gradient,
    divide(scalar(MAX_GRADIENT_NORM), operator("Max", [norm, scalar(MAX_GRADIENT_NORM)])),
  );
  const nextMomentum = add(scale(vector("momentum"), MOMENTUM_DECAY), clipped);
  const nextVariance = add(scale(vector("variance"), VARIANCE_DECAY), multiply(clipped, clipped));
  const direction = divide(nextMomentum, add(sqrt(nextVariance), scalar(EPSILON / Math.sqrt(1 - VARIANCE_DECAY))));
  const size = scale(multiply(number("correction"), rate), (1 - MOMENTUM_DECAY) / Math.sqrt(1 - VARIANCE_DECAY));
  const weights = vector("weights");
  const change = add(multiply(direction, size), multiply(subtract(weights, vector("start")), scale(rate, decay)));
  return { nextWeights: subtract(weights, change), nextMomentum, nextVariance };
}

/** Returns `training.weights` with the trained ones replaced. */
export async function train(training: Training): Promise<Weights> {
  const { steps, random } = training;
  const trained = new Map<string, { value: Value; first: Tensor; offset: number }>();
  let size = 0;
  const parameter: Parameter = (name, shape, { mean = 0, deviation = 0 } = {}) =>
    trained.getOrInsertComputed(name, () => {
      const draw = (): number => mean + deviation * Math.sqrt(12) * (random() - 0.5);
      const first = training.weights.get(name) ?? { shape, data: Float32Array.from({ length: sizeOf(shape) }, draw) };
      const offset = size;
      size += first.data.length;
      return { value: input(name, shape), first, offset };
    }).value;

  const loss = training.loss(parameter);
  const variables = Array.from(trained.values(), ({ value }) => value);
  const parts = gradients(loss, variables).map((part) => mergeAxes(part, part.shape.length));
  const outputs = { loss, ...update(concat(parts, 0), training.decay) };
  await using program = await Program.compile(outputs, training.runtime, training.folder);

  const zeros = (): Tensor => ({ shape: [size], data: new Float32Array(size) });
  const single = (number: number): Tensor => ({ shape: [1], data: Float32Array.of(number) });
  const start = zeros();
  for (const { first, offset } of trained.values()) start.data.set(first.data, offset);
  let [weights, momentum, variance] = [start, zeros(), zeros()];
  const byName = (): [string, Tensor][] =>
    Array.from(trained, ([name, { first, offset }]) => [
      name,
      { shape: first.shape, data: weights.data.subarray(offset, offset + first.data.length) },
    ]);

  for (let step = 1; step <= steps; step++) {
    const schedule = Math.min(step / Math.ceil(WARM_UP_SHARE * steps), (steps - step + 1) / steps);
    const result = await program.run({
      ...(await training.batch(step - 1)),
      ...Object.fromEntries(byName()),
      "adam.weights": weights,
      "adam.start": start,
      "adam.momentum": momentum,
      "adam.variance": variance,
      "adam.rate": single(training.rate * schedule),
      "adam.correction": single(Math.sqrt(1 - VARIANCE_DECAY ** step) / (1 - MOMENTUM_DECAY ** step)),
    });
    if (!Number.isFinite(result.loss.data[0])) throw new Error(`Training diverged at step ${step}`);
    // Freed now, their memory serves the next step, and does not set off the garbage collector.
    for (const { data } of [weights, momentum, variance])
      if (data !== start.data) (data.buffer as ArrayBuffer).transfer(0);
    [weights, momentum, variance] = [result.nextWeights, result.nextMomentum, result.nextVariance];
    training.onStep?.(step, result.loss.data[0]!);
  }
  return new Map([...training.weights, ...byName()]);
}
