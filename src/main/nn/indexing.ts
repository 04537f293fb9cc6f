// Operators that select by int32 indices, each beside its gradient.
import { matmul } from "./arithmetic.ts";
import { addAxis, mergeAxes, reshapeLike, shapeOf, toFloat } from "./layout.ts";
import { integers, operator, type Value } from "./value.ts";

/** The rows of `table` at `indices`: [rows, ...rest] and [...any] give [...any, ...rest]. */
export function gather(table: Value, indices: Value): Value {
  return operator("Gather", [table, indices], {
    shape: [...indices.shape, ...table.shape.slice(1)],
    backward: [(gradient) => sumIntoRows(gradient, table, indices)],
  });
}

/** A product with a one-hot matrix: it adds up repeated indices, and runs on the matrix kernels. */
function sumIntoRows(gradient: Value, table: Value, indices: Value): Value {
  const picked = operator("Cast", [mergeAxes(indices, indices.shape.length)], { type: "int64", attributes: { to: 7 } });
  const [rows, picks] = [table.shape[0]!, picked.shape[0]!];
  const count = operator("Gather", [shapeOf(table), integers([0], [])], { shape: [] });
  const everyRow = operator("Range", [integers([0], []), count, integers([1], [])], { shape: [rows] });
  const oneHot = operator("Equal", [addAxis(everyRow, 1), picked], { shape: [rows, picks], type: "bool" });
  const flat = operator("Flatten", [gradient], { shape: [picks, "rest"], attributes: { axis: indices.shape.length } });
  return reshapeLike(matmul(toFloat(oneHot), flat), table);
}

/** Along the last axis, the entries at `indices`, which has the shape of `x` in the other axes. */
export function pick(x: Value, indices: Value): Value {
  const scatter = (gradient: Value): Value => {
    const zeros = operator("ConstantOfShape", [shapeOf(x)], { shape: x.shape, type: "float32" });
    return operator("ScatterElements", [zeros, indices, gradient], { attributes: { axis: -1, reduction: "add" } });
  };
  return operator("GatherElements", [x, indices], {
    shape: indices.shape,
    attributes: { axis: -1 },
    backward: [scatter],
  });
}

/** Repeats indices along the leading axes of `model`, for `pick`. */
export function repeatLike(indices: Value, model: Value): Value {
  return operator("Expand", [indices, shapeOf(model)], { shape: model.shape });
}

/** The indices of the largest entries along the last axis, largest first: as many as `model` has along its last. */
export function largest(x: Value, model: Value): Value {
  const count = operator("Shape", [model], { shape: [1], type: "int64", attributes: { start: -1 } });
  return operator("TopK", [x, count], { shape: x.shape.with(-1, model.shape.at(-1)!), type: "int64", result: 1 });
}
