// Trains one half of a starter for labels, its predictor or its verifier, and writes the whole starter.
// node bench/labels/train.ts DATA_DIR predictor|verifier EPOCHS OUT [--from FILE] [--zero-shot] [--threads N]
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { readExtractor, writeExtractor } from "../../src/main/extraction/extractor-file.ts";
import { WordFeatures } from "../../src/main/extraction/word-features.ts";
import { DEBERTA } from "../../src/main/models/catalog.ts";
import { defaultModelsDir, ensureModel } from "../../src/main/models/download.ts";
import { loadEncoder } from "../../src/main/models/encoder.ts";
import { seededRandom } from "../../src/main/nn/random.ts";
import { readSyllabus } from "./syllabus.ts";
import { teachStarter } from "./teach-starter.ts";
import { teachVerifier } from "./teach-verifier.ts";
import { unseenProperties } from "./wikidata.ts";

const STEPS_PER_LINE = 100;

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { from: { type: "string" }, "zero-shot": { type: "boolean" }, threads: { type: "string" } },
});
const [data, half = "", epochs, out] = positionals;
const teach = { predictor: teachStarter, verifier: teachVerifier }[half];
if (!data || !teach || !out) throw new Error("Usage: train.ts DATA_DIR predictor|verifier EPOCHS OUT [OPTIONS]");

const [runtime, random] = [{ threads: Number(values.threads ?? availableParallelism()) }, seededRandom(1)];
const encoder = await loadEncoder(await ensureModel(DEBERTA, { modelsDir: defaultModelsDir(), fetch }));
const features = await WordFeatures.load(encoder, { kind: "labelled", weights: new Map() }, runtime, 1);
const syllabus = readSyllabus(data, values["zero-shot"] ? unseenProperties(data) : [], random);
const start = values.from ? (await readExtractor(values.from)).weights : new Map();

let losses: number[] = [];
const weights = await teach(start, syllabus, Number(epochs), { features, runtime, random }, (done, loss) => {
  if (losses.push(loss) < STEPS_PER_LINE) return;
  const mean = losses.reduce((a, b) => a + b) / losses.length;
  console.log(`${Math.round(100 * done)}%, ${Math.round(process.uptime())} s, loss ${mean.toFixed(3)}`);
  losses = [];
});
await writeExtractor(out, { kind: "labelled", encoder: DEBERTA, weights }, true);
