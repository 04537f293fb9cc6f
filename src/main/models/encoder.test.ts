import { describe, expect, test } from "vitest";
import { splitWords } from "../../shared/words.ts";
import { Program } from "../nn/program.ts";
import { ENCODERS } from "./catalog.ts";
import { defaultModelsDir, ensureModel } from "./download.ts";
import reference from "./encoder.reference.json" with { type: "json" };
import { loadEncoder } from "./encoder.ts";

describe.each(ENCODERS)("$repository", async (model) => {
  const encoder = await loadEncoder(await ensureModel(model, { modelsDir: defaultModelsDir(), fetch }));
  const samples = reference[model.repository];

  test("encoding word by word gives the reference tokens of the whole text", () => {
    for (const { text, ids } of samples) {
      expect(encoder.tokenize(splitWords(text).map((span) => text.slice(...span))).ids).toEqual(ids);
    }
  });

  test("every word gets a first token of its own, however odd", () => {
    const { ids, starts } = encoder.tokenize(["\u0301", "x7".repeat(5000), "👩‍🔬", "\ufffd", "end"]);
    expect(new Set(starts).size).toBe(5);
    expect(ids.length).toBeLessThan(40);
  });

  test("a packed batch gives the states of the reference implementation", async () => {
    const outputs = Object.fromEntries(encoder.states().map((state, layer) => [`layer${layer}`, state]));
    await using program = await Program.compile(outputs, { threads: 1 }, encoder.folder);
    const { feeds, starts } = encoder.feeds([...samples.map(({ ids }) => [ids]), [[1, 2]], [[1, 5, 2]]]);
    const states = await program.run(feeds);
    for (const [row, { points }] of samples.entries()) {
      for (const { layer, token, values } of points) {
        const { shape, data } = states[`layer${layer}`];
        const at = (starts[row] + token) * shape[2];
        expect([...data.subarray(at, at + values.length)]).toEqual(values.map((value) => expect.closeTo(value, 3)));
      }
    }
  });
});
