import * as fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../nn/random.ts";
import { drawCounts } from "./plays.ts";

test("every draw is placed, and each action gets its expected count to within one", async () => {
  const weights = fc.array(fc.nat(20), { minLength: 1 }).filter((each) => each.some(Boolean));
  const property = fc.property(weights, fc.integer({ min: 1, max: 200 }), fc.nat(), (each, count, seed) => {
    const counts = new Map(drawCounts(Float32Array.from(each), count, seededRandom(seed)));
    const total = each.reduce((sum, weight) => sum + weight, 0);
    expect(counts.values().reduce((sum, drawn) => sum + drawn, 0)).toBe(count);
    for (const [action, weight] of each.entries()) {
      expect(Math.abs((counts.get(action) ?? 0) - (count * weight) / total)).toBeLessThan(1);
    }
  });
  await fc.assert(property, { seed: 6 });
});
