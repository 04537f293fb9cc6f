// Trains the fast starter: a predictor on four layers learns to decode greedily what the open starter finds by search.
// node bench/starter/distil.ts DATA_DIR CHECKPOINT_DIR OUT_FILE [THREADS]
import { writeExtractor } from "../../src/main/extraction/extractor-file.ts";
import { compileExtractor } from "../../src/main/extraction/extractor.ts";
import { Extractors } from "../../src/main/model-process/extractors.ts";
import { defaultModelsDir } from "../../src/main/models/download.ts";
import { paths } from "../../src/main/paths.ts";
import { teachPredictor } from "../../src/main/training/teach-predictor.ts";
import { openStudio, teachSearch } from "../method/recipe.ts";
import { scoreTrials, searching } from "../method/table.ts";
import { HEADERS, ON_MACHINE_MADE, Stages } from "./stages.ts";

const EPOCHS = 3;

const [data, checkpoints, out, threads = "2"] = process.argv.slice(2);
if (!data || !checkpoints || !out) throw new Error("Usage: distil.ts DATA_DIR CHECKPOINT_DIR OUT_FILE [THREADS]");
const studio = await openStudio(HEADERS.fast, checkpoints, Number(threads));
const stages = new Stages(data, studio);

const predictor = await studio.stage("distilled", async (workshop) => {
  await using teacher = await new Extractors(defaultModelsDir(), studio.runtime).open(paths.starters.open);
  const lessons = await stages.lessonsFrom(teacher, workshop.random);
  return teachPredictor(new Map(), lessons, { ...ON_MACHINE_MADE, epochs: EPOCHS }, workshop);
});
const search = await studio.stage("distilled-search", (workshop) =>
  teachSearch([{ predictor, unseen: stages.dev }], workshop),
);
const weights = new Map([...predictor, ...search]);
await writeExtractor(out, { ...HEADERS.fast, weights }, true);

const extractor = await compileExtractor(weights, studio.features, studio.runtime);
const texts = stages.dev.map(({ sentence }) => sentence);
console.log("CaRB dev, greedy:", await scoreTrials([{ extractor, texts }], searching(0), stages.score));
