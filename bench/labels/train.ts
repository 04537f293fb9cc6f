// Trains a starter for labels: its predictor and its verifier, in one file.
// node bench/labels/train.ts DATA_DIR OUT [--fold N | --unseen P1,P2] [--only predictor|verifier] [--epochs N]
// With --only, the other half is kept from OUT if that exists, so that a run can be split or resumed.
import { existsSync } from "node:fs";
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
import { readFold, SENTENCES_PER_LABEL } from "./wikidata.ts";

const HALVES = { predictor: { teach: teachStarter, epochs: 4 }, verifier: { teach: teachVerifier, epochs: 2 } };
/** A starter that is not measured on FewRel may take more of the labels that have more. */
const SHIPPED_CAP = 300;
const STEPS_PER_LINE = 100;

const text = { type: "string" } as const;
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { fold: text, unseen: text, only: text, epochs: text },
});
const [data, out] = positionals;
if (!data || !out) throw new Error("Usage: train.ts DATA_DIR OUT [--fold N | --unseen IDS] [--only HALF] [--epochs N]");

const unseen = values.fold
  ? Object.values(readFold(data, Number(values.fold))).flat()
  : (values.unseen?.split(",") ?? []);
const [runtime, random] = [{ threads: availableParallelism() }, seededRandom(1)];
const encoder = await loadEncoder(await ensureModel(DEBERTA, { modelsDir: defaultModelsDir(), fetch }));
const features = await WordFeatures.load(encoder, { kind: "labelled", weights: new Map() }, runtime, 1);
const syllabus = readSyllabus(data, unseen, unseen.length > 0 ? SENTENCES_PER_LABEL : SHIPPED_CAP, random);

for (const [half, { teach, epochs }] of Object.entries(HALVES)) {
  if (values.only && values.only !== half) continue;
  let losses: number[] = [];
  const weights = await teach(
    syllabus,
    Number(values.epochs ?? epochs),
    { features, runtime, random },
    (done, loss) => {
      if (losses.push(loss) < STEPS_PER_LINE) return;
      const mean = losses.reduce((a, b) => a + b) / losses.length;
      console.log(`${half} ${Math.round(100 * done)}%, ${Math.round(process.uptime())} s, loss ${mean.toFixed(3)}`);
      losses = [];
    },
  );
  const other = existsSync(out) ? (await readExtractor(out)).weights : [];
  await writeExtractor(out, { kind: "labelled", encoder: DEBERTA, weights: new Map([...other, ...weights]) }, true);
}
