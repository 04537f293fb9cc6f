import { expect, test } from "vitest";
import { multiply, subtract, sum } from "./arithmetic.ts";
import { dense } from "./layers.ts";
import { seededRandom } from "./random.ts";
import { train } from "./trainer.ts";
import { input } from "./value.ts";

const common = { runtime: { threads: 1 }, random: seededRandom(1) };

test("steps follow the AdamW recurrence, with clipping, schedule and decay towards the start", async () => {
  const [steps, rate, decay, start] = [5, 0.3, 0.5, 0.9];
  const trained = await train({
    ...common,
    steps,
    rate,
    decay,
    weights: new Map([["w", { shape: [1], data: Float32Array.of(start) }]]),
    loss: (parameter) => sum(multiply(parameter("w", [1]), parameter("w", [1]))),
    batch: () => ({}),
  });

  let [w, m, v] = [start, 0, 0];
  for (let t = 1; t <= steps; t++) {
    const gradient = (2 * w) / Math.max(1, Math.abs(2 * w));
    m = 0.9 * m + 0.1 * gradient;
    v = 0.99 * v + 0.01 * gradient ** 2;
    const direction = m / (1 - 0.9 ** t) / Math.sqrt(v / (1 - 0.99 ** t));
    w -= ((rate * (steps - t + 1)) / steps) * (direction + decay * (w - start));
  }
  expect(trained.get("w").data[0]).toBeCloseTo(w, 5);
});

test("it recovers a linear map, and leaves other weights alone", async () => {
  const other = { shape: [1], data: Float32Array.of(4) };
  const trained = await train({
    ...common,
    steps: 400,
    rate: 0.1,
    decay: 0,
    weights: new Map([["other", other]]),
    loss: (parameter) => {
      const error = subtract(dense(parameter, "line", input("x", ["rows", 2]), 1), input("y", ["rows", 1]));
      return sum(multiply(error, error));
    },
    batch: () => {
      const x = Float32Array.from({ length: 16 }, () => 2 * common.random() - 1);
      const y = Float32Array.from({ length: 8 }, (_, row) => 2 * x[2 * row] - 3 * x[2 * row + 1] + 0.5);
      return { x: { shape: [8, 2], data: x }, y: { shape: [8, 1], data: y } };
    },
  });
  expect([...trained.get("line.weight").data]).toEqual([expect.closeTo(2, 1), expect.closeTo(-3, 1)]);
  expect(trained.get("line.bias").data[0]).toBeCloseTo(0.5, 1);
  expect(trained.get("other")).toBe(other);
});
