// Operators that rearrange numbers, each beside its gradient.
import { fixedSize, integers, operator, type Shape, sizeOf, type Value } from "./value.ts";

export function shapeOf(x: Value): Value {
  return operator("Shape", [x], { shape: [x.shape.length], type: "int64" });
}

/** Named dimensions must keep their place, except for one, whose size is inferred. */
export function reshape(x: Value, shape: Shape): Value {
  const sizes = shape.map((size, axis) => (typeof size === "number" ? size : size === x.shape[axis] ? 0 : -1));
  return operator("Reshape", [x, integers(sizes)], { shape, backward: [(gradient) => reshapeLike(gradient, x)] });
}

export function reshapeLike(x: Value, model: Value): Value {
  return operator("Reshape", [x, shapeOf(model)], {
    shape: model.shape,
    backward: [(gradient) => reshapeLike(gradient, x)],
  });
}

/** Merges the first `count` axes into one. */
export function mergeAxes(x: Value, count: number): Value {
  const merged = x.shape.slice(0, count);
  const size = merged.every((part) => typeof part === "number") ? sizeOf(merged) : merged.join("*");
  const rest = operator("Shape", [x], { shape: [x.shape.length - count], type: "int64", attributes: { start: count } });
  return operator("Reshape", [x, concat([integers([-1]), rest], 0)], {
    shape: [size, ...x.shape.slice(count)],
    backward: [(gradient) => reshapeLike(gradient, x)],
  });
}

/** Inserts an axis of size one, which then is axis number `axis`. */
export function addAxis(x: Value, axis: number): Value {
  return operator("Unsqueeze", [x, integers([axis])], {
    shape: x.shape.toSpliced(axis, 0, 1),
    backward: [(gradient) => reshapeLike(gradient, x)],
  });
}

/** By default, swaps the last two axes. */
export function transpose(x: Value, order?: readonly number[]): Value {
  const rank = x.shape.length;
  const perm = order ?? x.shape.map((_, axis) => (axis < rank - 2 ? axis : 2 * rank - 3 - axis));
  const inverse = perm.map((_, axis) => perm.indexOf(axis));
  return operator("Transpose", [x], {
    shape: perm.map((axis) => x.shape[axis]!),
    attributes: { perm },
    backward: [(gradient) => transpose(gradient, inverse)],
  });
}

/** Adds zeros at both ends of an axis; a negative count removes entries. */
export function pad(x: Value, axis: number, before: number, after: number): Value {
  const along = (count: number): number[] => x.shape.map(() => 0).with(axis, count);
  return operator("Pad", [x, integers([...along(before), ...along(after)])], {
    shape: before + after === 0 ? x.shape : x.shape.with(axis, fixedSize(x, axis) + before + after),
    backward: [(gradient) => pad(gradient, axis, -before, -after)],
  });
}

export function slice(x: Value, axis: number, start: number, end: number): Value {
  return operator("Slice", [x, integers([start]), integers([end]), integers([axis])], {
    shape: x.shape.with(axis, end - start),
    backward: [(gradient) => pad(gradient, axis, start, fixedSize(x, axis) - end)],
  });
}

export function concat(parts: readonly Value[], axis: number): Value {
  const bounds = [0];
  for (const part of parts) bounds.push(bounds.at(-1)! + fixedSize(part, axis));
  return operator("Concat", parts, {
    shape: parts[0]!.shape.with(axis, bounds.at(-1)!),
    attributes: { axis },
    backward: parts.map((_, index) => (gradient) => slice(gradient, axis, bounds[index]!, bounds[index + 1]!)),
  });
}

export function toFloat(x: Value): Value {
  return operator("Cast", [x], { type: "float32", attributes: { to: 1 } });
}
