import * as fc from "fast-check";
import { expect, test } from "vitest";
import { allot, sentencesIn } from "./allot.ts";

test("every document is handed out once, the overlap is reached, and the loads differ by a document at most", async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 5, maxLength: 60, size: "max" });
  const property = fc.property(sizes, fc.integer({ min: 2, max: 5 }), fc.nat(100), (counts, annotators, percent) => {
    const documents = counts.map((sentences, index) => ({ id: String(index), sentences }));
    const { shared, own } = allot(documents, annotators, percent / 100);
    expect([...shared, ...own.flat()].toSorted((a, b) => Number(a.id) - Number(b.id))).toEqual(documents);
    const excess = sentencesIn(shared) - (sentencesIn(documents) * percent) / 100;
    expect([excess >= -0.5, excess < 30.5, shared.length > 0]).toEqual([true, true, percent > 0]);
    const loads = own.map(sentencesIn);
    expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(Math.max(...counts));
  });
  await fc.assert(property, { seed: 1 });
});
