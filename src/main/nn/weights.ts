import { constant, type Tensor, type Value } from "./value.ts";

export type Weights = ReadonlyMap<string, Tensor>;

/** How a weight starts when it is trained for the first time: uniform, with this mean and standard deviation. */
export interface Start {
  readonly mean?: number;
  readonly deviation?: number;
}

/**
 * Gives a network its weights by name. A network is written once against this: for inference they
 * are constants, and for training they are inputs.
 */
export type Parameter = (name: string, shape: readonly number[], start?: Start) => Value;

export function frozen(weights: Weights): Parameter {
  return (name, shape) => {
    const tensor = weights.get(name);
    if (tensor?.shape.join() !== shape.join()) throw new Error(`it has no weight "${name}" of [${shape.join(", ")}]`);
    return constant(tensor);
  };
}

/** The parameters whose names begin with `scope`. */
export function within(parameter: Parameter, scope: string): Parameter {
  return (name, shape, start) => parameter(`${scope}.${name}`, shape, start);
}
