// Non-linear functions, each beside its gradient. Those that normalise work along the last axis.
import { add, divide, exp, multiply, scale, sqrt, subtract, sum, unbroadcast } from "./arithmetic.ts";
import { fixedSize, operator, scalar, type Value } from "./value.ts";

const STEEP = { alpha: { float: 1e30 }, beta: { float: 0 } };

const total = (x: Value): Value => sum(x, [-1]);
const mean = (x: Value): Value => scale(total(x), 1 / fixedSize(x, -1));

export function relu(x: Value): Value {
  // A very steep ramp stands for the step, since it has a vector kernel and Sign has none.
  const step = (result: Value): Value => operator("HardSigmoid", [result], { attributes: STEEP });
  return operator("Relu", [x], { backward: [(gradient, result) => multiply(gradient, step(result))] });
}

/** x Φ(x), whose derivative is Φ(x) + x φ(x). */
export function gelu(x: Value): Value {
  const backward = (gradient: Value): Value => {
    const cumulative = scale(add(operator("Erf", [scale(x, Math.SQRT1_2)]), scalar(1)), 0.5);
    const density = scale(exp(scale(multiply(x, x), -0.5)), 1 / Math.sqrt(2 * Math.PI));
    return multiply(gradient, add(cumulative, multiply(x, density)));
  };
  return operator("Gelu", [x], { backward: [backward] });
}

export function sigmoid(x: Value): Value {
  return operator("Sigmoid", [x], {
    backward: [(gradient, result) => multiply(gradient, multiply(result, subtract(scalar(1), result)))],
  });
}

/** log(1 + eˣ) */
export function softplus(x: Value): Value {
  return operator("Softplus", [x], { backward: [(gradient) => multiply(gradient, sigmoid(x))] });
}

export function softmax(x: Value): Value {
  return operator("Softmax", [x], {
    backward: [(gradient, result) => multiply(result, subtract(gradient, total(multiply(gradient, result))))],
  });
}

export function logSoftmax(x: Value): Value {
  return operator("LogSoftmax", [x], {
    backward: [(gradient) => subtract(gradient, multiply(softmax(x), total(gradient)))],
  });
}

/** x σ(x) */
export function silu(x: Value): Value {
  return multiply(x, sigmoid(x));
}

/** Scales by the root mean square. The gain is not trained. */
export function rmsNorm(x: Value, gain: Value, epsilon: number): Value {
  const toX = (gradient: Value): Value => {
    const size = sqrt(add(mean(multiply(x, x)), scalar(epsilon)));
    const [normal, toNormal] = [divide(x, size), multiply(gradient, gain)];
    return divide(subtract(toNormal, multiply(normal, mean(multiply(toNormal, normal)))), size);
  };
  return operator("SimplifiedLayerNormalization", [x, gain], {
    attributes: { epsilon: { float: epsilon } },
    backward: [toX],
  });
}

export function layerNorm(x: Value, gain: Value, bias: Value, epsilon: number): Value {
  const centred = subtract(x, mean(x));
  const deviation = sqrt(add(mean(multiply(centred, centred)), scalar(epsilon)));
  const normal = divide(centred, deviation);
  const toX = (gradient: Value): Value => {
    const toNormal = multiply(gradient, gain);
    const explained = add(multiply(normal, mean(multiply(toNormal, normal))), mean(toNormal));
    return divide(subtract(toNormal, explained), deviation);
  };
  return operator("LayerNormalization", [x, gain, bias], {
    attributes: { epsilon: { float: epsilon } },
    backward: [
      toX,
      (gradient) => unbroadcast(multiply(gradient, normal), gain),
      (gradient) => unbroadcast(gradient, bias),
    ],
  });
}
