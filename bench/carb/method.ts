// The method's table on CaRB's test set, and the scores of the extractor that never saw CaRB dev. It trains whatever
// bench/starter/train.ts has not left in CHECKPOINT_DIR.
// node bench/carb/method.ts DATA_DIR CHECKPOINT_DIR [THREADS]
import { parseCarb } from "../../src/main/formats/carb.ts";
import { DEFAULT_PLAYS } from "../../src/shared/extraction.ts";
import { readLines } from "../labels/datasets.ts";
import { openStudio } from "../method/recipe.ts";
import { methodTable, scoreTrials, searching } from "../method/table.ts";
import { HEADERS, Stages } from "../starter/stages.ts";
import { carbScorer } from "./score.ts";

const [data, checkpoints, threads = "2"] = process.argv.slice(2);
if (!data || !checkpoints) throw new Error("Usage: method.ts DATA_DIR CHECKPOINT_DIR [THREADS]");
const stages = new Stages(data, await openStudio(HEADERS.open, checkpoints, Number(threads)));
const score = carbScorer(
  ["dev.tsv", "test.tsv"].flatMap((name) => parseCarb(readLines(data, "carb", name), "gold", name)),
);
const texts = readLines(data, "carb", "test.txt");

const { extractor: withoutCarb } = await stages.withoutCarb();
console.table({
  "Without CaRB dev": await scoreTrials([{ extractor: withoutCarb, texts }], searching(DEFAULT_PLAYS), score),
});
const { extractor, unsearched, trials } = await stages.student();
console.table(await methodTable({ tuning: trials, test: { extractor, texts }, unsearched, score }));
