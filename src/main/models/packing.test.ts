import * as fc from "fast-check";
import { expect, test } from "vitest";
import { pack } from "./packing.ts";

test("a token reads its text and its own claim, and nothing else in its row", async () => {
  const lengths = fc.array(fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 3 }), {
    minLength: 1,
    maxLength: 8,
  });
  await fc.assert(
    fc.property(lengths, (shape) => {
      let next = 0;
      const sequences = shape.map((segments) => segments.map((length) => Array.from({ length }, () => ++next)));
      const { ids, mask, starts } = pack(sequences);
      const tokens = ids.shape[1];
      for (const [index, sequence] of sequences.entries()) {
        const row = ids.data.subarray(starts[index] - (starts[index] % tokens)).subarray(0, tokens);
        for (const [offset, id] of sequence.flat().entries()) {
          const query = starts[index] + offset;
          expect(ids.data[query]).toBe(id);
          const read = row.filter((_, key) => mask.data[query * tokens + key] === 0);
          expect(new Set(read)).toEqual(new Set([...sequence[0], ...sequence.find((segment) => segment.includes(id))]));
        }
      }
    }),
    { seed: 3, numRuns: 40 },
  );
});
