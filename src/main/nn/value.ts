/** A size, or the name of one that is known only when the graph runs. */
export type Dimension = number | string;
export type Shape = readonly Dimension[];

export type Data = Float32Array | Int32Array | BigInt64Array | Uint8Array;
export type DataType = "float32" | "float16" | "bfloat16" | "int32" | "int64" | "int8" | "uint8" | "bool";

/** Numbers in row-major order. */
export interface Tensor<Numbers extends Data = Float32Array> {
  readonly shape: readonly number[];
  readonly data: Numbers;
}

export type Attribute = number | readonly number[] | string | { readonly float: number };

/** Given the gradient of an operator's result, and that result, the gradient of one of its inputs. */
export type Backward = (gradient: Value, result: Value) => Value;

export type Source =
  | { readonly kind: "input"; readonly name: string }
  | { readonly kind: "constant"; readonly data: Data }
  | { readonly kind: "external"; readonly file: string; readonly offset: number; readonly length: number }
  | {
      readonly kind: "operator";
      readonly name: string;
      readonly inputs: readonly Value[];
      readonly attributes: Readonly<Record<string, Attribute>>;
      /** One entry per leading input; no gradient flows into the others. */
      readonly backward: readonly Backward[];
      /** Which of the operator's results this value is. Those before it are unused. */
      readonly result: number;
    };

/** A node of a computation graph. Building one computes nothing; `Program` runs it. */
export interface Value {
  readonly shape: Shape;
  readonly type: DataType;
  readonly source: Source;
}

export function input(name: string, shape: Shape, type: DataType = "float32"): Value {
  return { shape, type, source: { kind: "input", name } };
}

export function constant({ shape, data }: Tensor): Value {
  return { shape, type: "float32", source: { kind: "constant", data } };
}

export function scalar(number: number): Value {
  return constant({ shape: [], data: Float32Array.of(number) });
}

/** Sizes, axes and bounds, as ONNX operators take them. */
export function integers(numbers: readonly number[], shape: Shape = [numbers.length]): Value {
  return { shape, type: "int64", source: { kind: "constant", data: BigInt64Array.from(numbers, BigInt) } };
}

interface OperatorOptions {
  /** Both default to those of the first input. */
  readonly shape?: Shape;
  readonly type?: DataType;
  readonly attributes?: Readonly<Record<string, Attribute>>;
  readonly backward?: readonly Backward[];
  readonly result?: number;
}

/** Applies the ONNX operator of this name. One of ONNX Runtime's own has "com.microsoft." before its name. */
export function operator(name: string, inputs: readonly Value[], options: OperatorOptions = {}): Value {
  const { shape = inputs[0]!.shape, type = inputs[0]!.type, attributes = {}, backward = [], result = 0 } = options;
  return { shape, type, source: { kind: "operator", name, inputs, attributes, backward, result } };
}

/** Everything that the outputs depend on, each value after its inputs. */
export function inOrder(outputs: Iterable<Value>): Value[] {
  const seen = new Set<Value>();
  const order: Value[] = [];
  const visit = (value: Value): void => {
    if (seen.has(value)) return;
    seen.add(value);
    if (value.source.kind === "operator") value.source.inputs.forEach(visit);
    order.push(value);
  };
  for (const output of outputs) visit(output);
  return order;
}

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((product, size) => product * size, 1);
}

/** The size of an axis that must be known when the graph is built. */
export function fixedSize(value: Value, axis: number): number {
  const size = value.shape.at(axis);
  if (typeof size !== "number") throw new Error(`Axis ${axis} of [${value.shape.join(", ")}] has no fixed size`);
  return size;
}
