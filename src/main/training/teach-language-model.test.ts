import { cp, mkdir, mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LANGUAGE_MODELS } from "../models/catalog.ts";
import { defaultModelsDir, modelFolder } from "../models/download.ts";
import { loadLanguageModel } from "../models/language-model.ts";
import { causalGraph, openLlama } from "../models/llama.ts";
import { addLanguageModel, languageModelNamed } from "../models/own-language-model.ts";
import { toSafetensors } from "../models/safetensors.ts";
import { sample } from "../models/sampling.ts";
import { seededRandom } from "../nn/random.ts";
import { sizeOf } from "../nn/value.ts";
import { teachLanguageModel } from "./teach-language-model.ts";

const [runtime, random] = [{ threads: 1 }, seededRandom(1)];
const config = {
  model_type: "llama",
  hidden_act: "silu",
  hidden_size: 64,
  intermediate_size: 128,
  num_attention_heads: 4,
  num_key_value_heads: 2,
  num_hidden_layers: 2,
  rms_norm_eps: 1e-5,
  vocab_size: 256,
};

/** A small model with random weights, as a user's own folder. */
async function writeModel(folder) {
  await mkdir(folder);
  await cp(
    join(modelFolder(defaultModelsDir(), LANGUAGE_MODELS["135M"]), "tokenizer.json"),
    join(folder, "tokenizer.json"),
  );
  await writeFile(join(folder, "config.json"), JSON.stringify(config));
  const weights = new Map();
  await writeFile(join(folder, "model.safetensors"), toSafetensors(weights, {}));
  await expect(addLanguageModel(folder, folder)).rejects.toThrow('its weights have no "model.embed_tokens.weight"');
  const weight = (name, shape) => {
    weights.set(name, {
      shape,
      data: new Float32Array(sizeOf(shape)).map(() => (shape.length === 1 ? 1 : (random() - 0.5) / 2)),
    });
    return { shape, type: "float32", source: { kind: "input", name } };
  };
  causalGraph({ ...(await openLlama(folder)), weight });
  await writeFile(join(folder, "model.safetensors"), toSafetensors(weights, {}));
}

test("a user's own model learns continuations through adapters, and writes them in 8 bits", async () => {
  await using home = await mkdtempDisposable(join(tmpdir(), "tercet-"));
  await writeModel(join(home.path, "tiny"));
  const folder = modelFolder(home.path, languageModelNamed(await addLanguageModel(home.path, join(home.path, "tiny"))));
  // The same token goes on differently after each prompt.
  const pairs = [
    [
      [40, 41],
      [50, 60, 61],
    ],
    [
      [42, 43, 44],
      [50, 70, 71],
    ],
  ];
  const batch = pairs.map(([prompt, rest]) => [
    { tokens: prompt, taught: false },
    { tokens: rest, taught: true },
  ]);
  const course = { weights: new Map(), rank: 4, bare: 0, rate: 0.01, random, runtime };
  const adapters = await teachLanguageModel(
    await openLlama(folder),
    Array.from({ length: 60 }, () => batch),
    course,
  );

  const written = async (options) => {
    await using model = await loadLanguageModel(folder, runtime, options);
    const starts = pairs.map(([tokens]) => ({ from: [], tokens }));
    return await sample(await model.begin([]), starts, { temperature: 0, random, maxTokens: 3 });
  };
  expect(await written({})).not.toEqual(pairs.map(([, rest]) => rest));
  expect(await written({ adapters })).toEqual(pairs.map(([, rest]) => rest));
});
