import * as fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../nn/random.ts";
import { supportedSearch } from "./supported-search.ts";

const [VOCABULARY, END, LENGTH] = [["a", "b", "c", "."], ".", 4];

/** A random language model for each instance. */
function modelOf(seed: number, instances: number) {
  const [random, tables] = [seededRandom(seed), new Map<string, number[][]>()];
  return (text: string, symbol: string) => {
    const table = tables.getOrInsertComputed(text, () =>
      Array.from({ length: instances }, () => {
        const row = VOCABULARY.map(() => random() ** 3);
        return row.map((each) => each / row.reduce((a, b) => a + b));
      }),
    );
    return table.map((row) => row[VOCABULARY.indexOf(symbol)]!);
  };
}
type Model = ReturnType<typeof modelOf>;

async function search(
  model: Model,
  weights: number[],
  width: number,
  keyOf = (text: string): string | undefined => text,
) {
  const stateOf = (text: string) => ({ text, next: new Map(VOCABULARY.map((each) => [each, model(text, each)])) });
  const beams = await supportedSearch({
    weights,
    width,
    maxLength: LENGTH,
    start: stateOf(""),
    advance: async (steps) => steps.map(({ state, symbol }) => stateOf(state.text + symbol)),
    isEnd: (symbol: string) => symbol === END,
    keyOf: (symbols) => keyOf(symbols.join("")),
  });
  return beams.map(({ symbols, score }) => [symbols.join(""), score.toPrecision(9)]);
}

function enumerate(model: Model, weights: number[]) {
  const grow = (text: string): string[] =>
    text.endsWith(END) ? [text] : text.length < LENGTH ? VOCABULARY.flatMap((each) => grow(text + each)) : [];
  const chance = (text: string, instance: number) =>
    text.split("").reduce((product, symbol, at) => product * model(text.slice(0, at), symbol)[instance]!, 1);
  return grow("")
    .map((text) => ({ text, score: weights.reduce((sum, weight, at) => sum + weight * chance(text, at), 0) }))
    .sort((a, b) => b.score - a.score)
    .map(({ text, score }) => [text, score.toPrecision(9)]);
}

const someWeights = fc.array(fc.double({ min: 0.01, max: 1, noNaN: true }), { minLength: 1, maxLength: 4 });

test("a wide beam equals exhaustive enumeration, and a narrow one scores what it finds exactly", async () => {
  await fc.assert(
    fc.property(fc.integer(), someWeights, fc.integer({ min: 1, max: 3 }), async (seed, weights, width) => {
      const model = modelOf(seed, weights.length);
      const all = enumerate(model, weights);
      expect(await search(model, weights, 27)).toEqual(all);
      const narrow = await search(model, weights, width);
      expect(narrow).toHaveLength(1 + (LENGTH - 1) * width);
      expect(narrow).toEqual(all.filter(([text]) => narrow.some(([found]) => found === text)));
    }),
    { seed: 7, numRuns: 60 },
  );
});

test("the shared beam follows what all instances support, though it is the favourite of none", async () => {
  const first = { a: [0.6, 0], b: [0, 0.6], c: [0.4, 0.4], ".": [0, 0] };
  const model: Model = (text, symbol) => (text ? [0, 1].map(() => Number(symbol === END)) : first[symbol as "a"]);
  expect((await search(model, [0.5, 0.5], 1))[0]![0]).toBe("c.");
  expect((await search(model, [0.9, 0.1], 1))[0]![0]).toBe("a.");
});

test("beams with one key take one place, and those without a key none", async () => {
  const found = await search(modelOf(1, 2), [0.5, 0.5], 27, (text) =>
    text.includes("c") ? undefined : `${text.length}`,
  );
  expect(found.map(([text]) => text!.length).sort((a, b) => a - b)).toEqual([1, 2, 3, 4]);
  expect(found.join()).not.toContain("c");
});
