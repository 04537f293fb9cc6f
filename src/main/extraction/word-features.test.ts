import { join } from "node:path";
import { expect, test } from "vitest";
import { DEBERTA } from "../models/catalog.ts";
import { defaultModelsDir, ensureModel } from "../models/download.ts";
import { loadEncoder } from "../models/encoder.ts";
import { Program } from "../nn/program.ts";
import { testFolder } from "../project/test-folder.ts";
import { readExtractor, writeExtractor } from "./extractor-file.ts";
import { splitPieces } from "./pieces.ts";
import { featureFeeds, featureGraph, WordFeatures } from "./word-features.ts";

const runtime = { threads: 1 };
const pieces = splitPieces("After the flood, the council hired Marlow Foods.");
const encoder = await loadEncoder(await ensureModel(DEBERTA, { modelsDir: defaultModelsDir(), fetch }));

async function readAsStored(layers) {
  const path = join(testFolder(), "extractor.safetensors");
  await writeExtractor(path, { kind: "open", encoder: DEBERTA, layers, weights: new Map() });
  await using features = await WordFeatures.load(encoder, await readExtractor(path), runtime, 1e6);
  return (await features.of(pieces)).data;
}

async function exactly(read) {
  await using program = await Program.compile({ features: featureGraph(read) }, runtime, read.folder);
  return (await program.run(featureFeeds(read, pieces))).features.data;
}

const correlation = (a, b) => a.reduce((sum, each, at) => sum + each * b[at], 0) / a.length;

test("an extractor that names no layers reads them all in float32, as those of 0.2.0 do", async () => {
  expect(await readAsStored()).toEqual(await exactly(encoder));
});

test("one that names its layers reads those, and loses little in 8 bits", async () => {
  const features = await readAsStored(9);
  expect(correlation(features, await exactly(encoder.lowest(9)))).toBeGreaterThan(0.99);
  expect(correlation(features, await exactly(encoder))).toBeLessThan(0.9);
});
