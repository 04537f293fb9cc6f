import { Tokenizer } from "@huggingface/tokenizers";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { DEBERTA } from "./catalog.ts";
import { defaultModelsDir, modelFolder } from "./download.ts";
import { quickTokenizer } from "./quick-tokenizer.ts";
import { readJson } from "./tokenizer.ts";

test("any word gets the tokens that the library gives it", async () => {
  const folder = modelFolder(defaultModelsDir(), DEBERTA);
  const [definition, config] = [
    await readJson(folder, "tokenizer.json"),
    await readJson(folder, "tokenizer_config.json"),
  ];
  const [quick, plain] = [quickTokenizer(definition, config), new Tokenizer(definition, config)];
  const words = fc.oneof(fc.string(), fc.string({ unit: "grapheme" }), fc.lorem({ maxCount: 1 }));
  await fc.assert(
    fc.property(words, (word) => {
      expect(quick.encode(word).ids).toEqual(plain.encode(word).ids);
    }),
    { numRuns: 1000, examples: [["Unfathomableness"], ["[MASK]"], ["李雷𠮷𠮷x"], ["Besançon"]] },
  );
});
