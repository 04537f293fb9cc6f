import proto, { type onnx as Onnx } from "onnx-proto";
import { type Attribute, type DataType, inOrder, type Value } from "./value.ts";

const { ModelProto, TensorProto, AttributeProto } = proto.onnx;
const IR_VERSION = 10;
const OPSETS = [{ version: 21 }, { domain: "com.microsoft", version: 1 }];

const DATA_TYPES: Record<DataType, number> = {
  float32: TensorProto.DataType.FLOAT,
  float16: TensorProto.DataType.FLOAT16,
  bfloat16: TensorProto.DataType.BFLOAT16,
  int32: TensorProto.DataType.INT32,
  int64: TensorProto.DataType.INT64,
  int8: TensorProto.DataType.INT8,
  uint8: TensorProto.DataType.UINT8,
  bool: TensorProto.DataType.BOOL,
};

function attributeProto(name: string, attribute: Attribute): Onnx.IAttributeProto {
  const { INT, INTS, FLOAT, STRING } = AttributeProto.AttributeType;
  if (typeof attribute === "number") return { name, type: INT, i: attribute };
  if (typeof attribute === "string") return { name, type: STRING, s: Buffer.from(attribute) };
  if ("float" in attribute) return { name, type: FLOAT, f: attribute.float };
  return { name, type: INTS, ints: [...attribute] };
}

/** The bytes of an ONNX model that computes the named outputs. */
export function toOnnx(outputs: Readonly<Record<string, Value>>): Uint8Array {
  const names = new Map<Value, string>();
  const input: Onnx.IValueInfoProto[] = [];
  const initializer: Onnx.ITensorProto[] = [];
  const node: Onnx.INodeProto[] = [];

  for (const value of inOrder(Object.values(outputs))) {
    const { source, shape } = value;
    const name = source.kind === "input" ? source.name : `#${names.size}`;
    const dataType = DATA_TYPES[value.type];
    names.set(value, name);
    switch (source.kind) {
      case "input":
        // Shapes are left out: the runtime's search for buffers of equal shape takes seconds on a large graph.
        input.push({ name, type: { tensorType: { elemType: dataType } } });
        break;
      case "constant": {
        const rawData = new Uint8Array(source.data.buffer, source.data.byteOffset, source.data.byteLength);
        initializer.push({ name, dataType, dims: shape.map(Number), rawData });
        break;
      }
      case "external": {
        const place = { location: source.file, offset: source.offset, length: source.length };
        const externalData = Object.entries(place).map(([key, entry]) => ({ key, value: String(entry) }));
        const dataLocation = TensorProto.DataLocation.EXTERNAL;
        initializer.push({ name, dataType, dims: shape.map(Number), dataLocation, externalData });
        break;
      }
      case "operator":
        node.push({
          domain: source.name.split(".").slice(0, -1).join("."),
          opType: source.name.split(".").at(-1),
          input: source.inputs.map((operand) => names.get(operand)!),
          output: [...Array.from({ length: source.result }, (_, unused) => `${name}.${unused}`), name],
          attribute: Object.entries(source.attributes).map(([key, attribute]) => attributeProto(key, attribute)),
        });
    }
  }

  const output = Object.entries(outputs).map(([name, value]) => {
    node.push({ opType: "Identity", input: [names.get(value)!], output: [name] });
    return { name, type: { tensorType: { elemType: DATA_TYPES[value.type] } } };
  });
  const graph = { name: "graph", node, input, initializer, output };
  return ModelProto.encode({ irVersion: IR_VERSION, opsetImport: OPSETS, graph }).finish();
}
