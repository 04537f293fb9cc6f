// Arithmetic with broadcasting, each operator beside its gradient.
import { mergeAxes, reshapeLike, shapeOf, toFloat, transpose } from "./layout.ts";
import { type Backward, integers, operator, scalar, type Shape, type Value } from "./value.ts";

function broadcast(a: Shape, b: Shape): Shape {
  const rank = Math.max(a.length, b.length);
  return Array.from({ length: rank }, (_, axis) => {
    const [left = 1, right = 1] = [a[axis - rank + a.length], b[axis - rank + b.length]];
    if (left !== right && left !== 1 && right !== 1) {
      throw new Error(`Shapes [${a.join(", ")}] and [${b.join(", ")}] do not broadcast`);
    }
    return left === 1 ? right : left;
  });
}

/** Sums a gradient over the axes along which `x` was broadcast. */
export function unbroadcast(gradient: Value, x: Value): Value {
  const extra = gradient.shape.length - x.shape.length;
  const axes = gradient.shape.flatMap((size, axis) => (size === x.shape[axis - extra] ? [] : [axis]));
  return axes.length === 0 ? gradient : reshapeLike(sum(gradient, axes), x);
}

function binary(name: string, a: Value, b: Value, toA: Backward, toB: Backward): Value {
  return operator(name, [a, b], {
    shape: broadcast(a.shape, b.shape),
    backward: [(...given) => unbroadcast(toA(...given), a), (...given) => unbroadcast(toB(...given), b)],
  });
}

const unchanged = (gradient: Value): Value => gradient;

export function add(...terms: readonly Value[]): Value {
  return terms.reduce((a, b) => binary("Add", a, b, unchanged, unchanged));
}

export function subtract(a: Value, b: Value): Value {
  return binary("Sub", a, b, unchanged, (gradient) => scale(gradient, -1));
}

export function multiply(a: Value, b: Value): Value {
  const toA: Backward = (gradient) => multiply(gradient, b);
  const toB: Backward = (gradient) => multiply(gradient, a);
  return binary("Mul", a, b, toA, toB);
}

export function divide(a: Value, b: Value): Value {
  const toA: Backward = (gradient) => divide(gradient, b);
  const toB: Backward = (gradient, result) => scale(divide(multiply(gradient, result), b), -1);
  return binary("Div", a, b, toA, toB);
}

/** 1 where `a` is less than `b`, else 0. No gradient flows through it. */
export function isLess(a: Value, b: Value): Value {
  return toFloat(operator("Less", [a, b], { shape: broadcast(a.shape, b.shape), type: "bool" }));
}

export function scale(x: Value, factor: number): Value {
  return multiply(x, scalar(factor));
}

export function sqrt(x: Value): Value {
  return operator("Sqrt", [x], { backward: [(gradient, result) => divide(gradient, scale(result, 2))] });
}

export function exp(x: Value): Value {
  return operator("Exp", [x], { backward: [multiply] });
}

export function log(x: Value): Value {
  return operator("Log", [x], { backward: [(gradient) => divide(gradient, x)] });
}

/** Sums over the given axes, by default all, and keeps them with size one. */
export function sum(x: Value, axes: readonly number[] = x.shape.map((_, axis) => axis)): Value {
  return operator("ReduceSum", [x, integers(axes)], {
    shape: axes.reduce((shape, axis) => shape.with(axis, 1), x.shape),
    backward: [(gradient) => operator("Expand", [gradient, shapeOf(x)], { shape: x.shape })],
  });
}

/** Multiplies matrices in the last two axes, and broadcasts over the others. */
export function matmul(a: Value, b: Value): Value {
  if (a.shape.at(-1) !== b.shape.at(-2)) {
    throw new Error(`Shapes [${a.shape.join(", ")}] and [${b.shape.join(", ")}] do not multiply`);
  }
  const rows = (x: Value): Value => mergeAxes(x, x.shape.length - 1);
  return operator("MatMul", [a, b], {
    shape: [...broadcast(a.shape.slice(0, -2), b.shape.slice(0, -2)), a.shape.at(-2)!, b.shape.at(-1)!],
    backward: [
      (gradient) => unbroadcast(matmul(gradient, transpose(b)), a),
      // For a weight matrix, one tall product replaces a product per batch entry and their sum.
      (gradient) =>
        b.shape.length === 2
          ? matmul(transpose(rows(a)), rows(gradient))
          : unbroadcast(matmul(transpose(a), gradient), b),
    ],
  });
}
