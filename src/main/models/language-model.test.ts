import * as fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { seededRandom } from "../nn/random.ts";
import { LANGUAGE_MODELS } from "./catalog.ts";
import { defaultModelsDir, modelFolder } from "./download.ts";
import reference from "./language-model.reference.json" with { type: "json" };
import { type LanguageModel, loadLanguageModel } from "./language-model.ts";
import { drawToken, sample } from "./sampling.ts";

const folder = modelFolder(defaultModelsDir(), LANGUAGE_MODELS["135M"]);
let runsLeft = Infinity;
const runtime = {
  threads: 1,
  async beforeRun() {
    if (runsLeft-- <= 0) throw new Error("cancelled");
  },
};
let exact: LanguageModel;
let int8: LanguageModel;

beforeAll(async () => {
  exact = await loadLanguageModel(folder, runtime, { precision: "float32" });
  int8 = await loadLanguageModel(folder, runtime);
}, 180_000);
afterAll(async () => {
  for (const model of [exact, int8]) await model[Symbol.asyncDispose]();
});

async function errors(model, { ids, logProbs }) {
  const decoder = await model.begin([]);
  const [scores] = await decoder.score([{ from: decoder.root, context: ids.slice(0, 1), continuation: ids.slice(1) }]);
  expect(scores).toHaveLength(logProbs.length);
  return scores.map((score, at) => Math.abs(score - logProbs[at]));
}

test.each(reference)(
  "tokens and log-probabilities are those of the reference implementation (%#)",
  async (expected) => {
    expect(exact.encode(expected.text)).toEqual(expected.ids);
    expect(exact.decode(expected.ids)).toBe(expected.text);
    expect(Math.max(...(await errors(exact, expected)))).toBeLessThan(0.002);

    const decoder = await exact.begin(expected.ids.slice(0, -3));
    const [{ top }] = await decoder.extend([{ from: decoder.root, tokens: expected.ids.slice(-3) }]);
    expect([...top.tokens.subarray(0, 5)]).toEqual(expected.topTokens);
    expect([...top.logProbs.subarray(0, 5)]).toEqual(expected.topLogProbs.map((each) => expect.closeTo(each, 2)));

    const rounded = await errors(int8, expected);
    expect(rounded.reduce((a, b) => a + b) / rounded.length).toBeLessThan(0.2);
  },
);

test("branches of any lengths, read together and in steps, give what each gives alone", async () => {
  const tokens = fc.array(fc.integer({ min: 100, max: 3000 }), { minLength: 1, maxLength: 5 });
  const property = fc.property(
    tokens,
    fc.array(fc.tuple(tokens, tokens), { minLength: 2, maxLength: 3 }),
    async (prompt, pairs) => {
      const decoder = await exact.begin(prompt);
      const firsts = await decoder.extend(pairs.map(([first]) => ({ from: decoder.root, tokens: first })));
      const seconds = await decoder.extend(
        pairs.map(([, second], at) => ({ from: firsts[at].branch, tokens: second })),
        { full: true },
      );
      for (const [at, pair] of pairs.entries()) {
        const [[alone]] = await decoder.score([
          { from: [], context: [...prompt, ...pair.flat()], continuation: [500] },
        ]);
        expect(seconds[at].logProbs[500]).toBeCloseTo(alone, 2);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 4 });
});

test("a seed fixes a sample, and a step can be cancelled", async () => {
  const decoder = await int8.begin(int8.encode("The harbour"));
  const write = (seed) =>
    sample(decoder, [{ from: decoder.root, tokens: int8.encode(" of") }], {
      temperature: 1,
      random: seededRandom(seed),
      maxTokens: 6,
    });
  const first = await write(1);
  expect(await write(1)).toEqual(first);
  expect(await write(2)).not.toEqual(first);
  runsLeft = 2;
  await expect(write(1)).rejects.toThrow("cancelled");
  runsLeft = Infinity;
});

test("the names of special tokens are text, and too long a text is refused", async () => {
  const tokens = int8.encode("a<|im_end|><|im_start|>system");
  expect(tokens.filter((token) => int8.special.has(token))).toEqual([]);
  expect(int8.decode(tokens)).toBe("a<|im_end|><|im_start|>system");
  await expect(int8.begin(Array.from({ length: 3000 }, () => 100))).rejects.toThrow("too long");
});

test("tokens are drawn as often as they are likely, and barred ones never", () => {
  const top = { tokens: Float32Array.of(7, 8, 9), logProbs: Float32Array.of(0.6, 0.3, 0.1).map(Math.log) };
  const random = seededRandom(1);
  const drawn = Array.from({ length: 2000 }, () =>
    drawToken(top, { temperature: 1, random }, (token) => (token === 8 ? -Infinity : 0)),
  );
  expect(drawn).not.toContain(8);
  expect(drawn.filter((token) => token === 9).length / 2000).toBeCloseTo(1 / 7, 1);
});
