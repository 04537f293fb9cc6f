import { add } from "./arithmetic.ts";
import { constant, inOrder, type Value } from "./value.ts";

/**
 * Reverse-mode differentiation: the gradient of `loss`, a single number, with respect to each
 * variable, as more nodes of the same graph.
 */
export function gradients(loss: Value, variables: readonly Value[]): Value[] {
  const order = inOrder([loss]);
  const varying = new Set(variables);
  for (const value of order) {
    if (value.source.kind !== "operator") continue;
    const { inputs, backward } = value.source;
    if (backward.some((_, index) => varying.has(inputs[index]!))) varying.add(value);
  }

  const found = new Map([[loss, constant({ shape: loss.shape.map(() => 1), data: Float32Array.of(1) })]]);
  for (const value of order.toReversed()) {
    const gradient = found.get(value);
    if (!gradient || value.source.kind !== "operator") continue;
    for (const [index, backward] of value.source.backward.entries()) {
      const operand = value.source.inputs[index]!;
      if (!varying.has(operand)) continue;
      const [share, earlier] = [backward(gradient, value), found.get(operand)];
      found.set(operand, earlier ? add(earlier, share) : share);
    }
  }

  return variables.map((variable) => {
    const gradient = found.get(variable);
    if (!gradient) throw new Error(`The loss does not depend on ${JSON.stringify(variable.source)}`);
    return gradient;
  });
}
