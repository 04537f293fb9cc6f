import { describe, expect, test } from "vitest";
import { gelu, layerNorm, logSoftmax, relu, rmsNorm, sigmoid, silu, softmax, softplus } from "./activations.ts";
import { add, divide, exp, log, matmul, multiply, sqrt, subtract, sum } from "./arithmetic.ts";
import { gradients } from "./gradients.ts";
import { gather, pick } from "./indexing.ts";
import { attend, rotate, splitHeads } from "./layers.ts";
import { addAxis, concat, mergeAxes, pad, reshape, slice, transpose } from "./layout.ts";
import { Program } from "./program.ts";
import { seededRandom } from "./random.ts";
import { constant, input, integers, type Shape, sizeOf, type Value } from "./value.ts";

const runtime = { threads: 1 };
const SIZES = { b: 2, n: 3 };
const indices = input("indices", ["b", "n"], "int32");
const indexFeed = { indices: { shape: [2, 3], data: Int32Array.of(2, 0, 2, 1, 1, 2) } };

const cases: [string, Shape[], (...inputs: Value[]) => Value][] = [
  ["add with broadcasting", [["b", "n", 4], [4], ["b", 1, 1]], add],
  [
    "subtract",
    [
      ["b", 1, 4],
      ["n", 1],
    ],
    subtract,
  ],
  [
    "multiply",
    [
      ["b", "n", 4],
      ["b", 1, 4],
    ],
    multiply,
  ],
  ["a value used twice", [["n", 4]], (x) => multiply(x, add(x, x))],
  ["divide and exp", [["n", 4], [4]], (a, b) => divide(a, exp(b))],
  ["sqrt", [["n", 4]], (x) => sqrt(exp(x))],
  ["log", [["n", 4]], (x) => log(sigmoid(x))],
  ["sum", [["b", "n", 4]], (x) => sum(x, [1])],
  [
    "matmul by a weight",
    [
      ["b", "n", 4],
      [4, 5],
    ],
    matmul,
  ],
  [
    "matmul in batches",
    [
      ["b", 2, "n", 4],
      [1, 2, 4, "n"],
    ],
    matmul,
  ],
  ["relu", [["n", 4]], relu],
  ["gelu", [["n", 4]], gelu],
  ["sigmoid", [["n", 4]], sigmoid],
  ["softplus", [["n", 4]], softplus],
  ["silu", [["n", 4]], silu],
  ["rmsNorm", [["b", "n", 2]], (x) => rmsNorm(x, constant({ shape: [2], data: Float32Array.of(0.5, 2) }), 0.1)],
  [
    "rotate",
    [["b", "n", 4]],
    (x) => {
      const table = (of) => constant({ shape: [3, 1], data: Float32Array.from([0, 1, 2], (angle) => of(angle)) });
      return rotate(x, integers([0, 1, 2, 2, 0, 1], [2, 3]), table(Math.cos), table(Math.sin));
    },
  ],
  ["softmax", [["b", "n"]], softmax],
  ["logSoftmax", [["b", "n"]], logSoftmax],
  ["layerNorm", [["b", "n", 5], [5], [5]], (x, gain, bias) => layerNorm(x, gain, bias, 1e-5)],
  ["transpose", [["b", "n", 4]], (x) => transpose(x, [2, 0, 1])],
  ["reshape, mergeAxes and addAxis", [["b", "n", 4]], (x) => addAxis(mergeAxes(reshape(x, ["b", "n", 2, 2]), 2), 1)],
  ["a shift by pad", [["b", "n", 4]], (x) => pad(x, 1, 1, -1)],
  [
    "slice and concat",
    [
      ["n", 4],
      ["n", 2],
    ],
    (a, b) => concat([b, slice(a, -1, 1, 3)], -1),
  ],
  ["gather with repeated rows", [["n", 2, 2]], (table) => gather(table, indices)],
  ["pick with repeated entries", [["b", 4]], (x) => pick(x, indices)],
  [
    "attention",
    [
      ["b", 2, "n", "n"],
      ["b", "n", 4],
    ],
    (scores, values) => attend(scores, splitHeads(values, 2)),
  ],
];

describe("gradients agree with finite differences", () => {
  test.each(cases)("%s", async (_, shapes, build) => {
    const random = seededRandom(7);
    // Away from zero, where relu has its kink.
    const draw = () => (random() < 0.5 ? -1 : 1) * (0.2 + random());
    const tensor = (shape) => ({ shape, data: Float32Array.from({ length: sizeOf(shape) }, draw) });
    const inputs = shapes.map((shape, index) => input(`x${index}`, shape));
    const tensors = shapes.map((shape) => tensor(shape.map((size) => SIZES[size] ?? size)));
    const feeds = { ...indexFeed, ...Object.fromEntries(tensors.map((each, index) => [`x${index}`, each])) };

    const result = build(...inputs);
    await using forward = await Program.compile({ result }, runtime);
    feeds.mix = tensor((await forward.run(feeds)).result.shape);
    const loss = sum(multiply(result, input("mix", result.shape)));
    const named = gradients(loss, inputs).map((gradient, index) => [`d${index}`, gradient]);
    await using program = await Program.compile({ loss, ...Object.fromEntries(named) }, runtime);
    const derived = await program.run(feeds);

    for (const [index, { shape, data }] of tensors.entries()) {
      expect(derived[`d${index}`].shape).toEqual(shape);
      for (const [at, original] of data.entries()) {
        const lossAt = async (number) => {
          data[at] = number;
          return (await program.run(feeds)).loss.data[0];
        };
        const slope = ((await lossAt(original + 0.01)) - (await lossAt(original - 0.01))) / 0.02;
        data[at] = original;
        expect(derived[`d${index}`].data[at]).toBeCloseTo(slope, 2);
      }
    }
  });
});

test("a variable that the loss ignores is named", () => {
  expect(() => gradients(sum(input("used", [2])), [input("unused", [2])])).toThrow("unused");
});
