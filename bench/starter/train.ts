// Trains an open starter, and scores it on CaRB dev.
// node bench/starter/train.ts DATA_DIR CHECKPOINT_DIR OUT_FILE [--multilingual] [--threads N]
import { parseArgs } from "node:util";
import { writeExtractor } from "../../src/main/extraction/extractor-file.ts";
import { DEFAULT_PLAYS } from "../../src/shared/extraction.ts";
import { openStudio } from "../method/recipe.ts";
import { scoreTrials, searching } from "../method/table.ts";
import { HEADERS, Stages } from "./stages.ts";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { multilingual: { type: "boolean" }, threads: { type: "string", default: "2" } },
});
const [data, checkpoints, out] = positionals;
if (!data || !checkpoints || !out) throw new Error("Usage: train.ts DATA_DIR CHECKPOINT_DIR OUT_FILE [OPTIONS]");
const header = HEADERS[values.multilingual ? "multilingual" : "open"];
const stages = new Stages(data, await openStudio(header, checkpoints, Number(values.threads)));

const { extractor, trials } = await (values.multilingual ? stages.teacher() : stages.student());
await writeExtractor(out, { ...header, weights: extractor.weights }, true);
for (const plays of [0, DEFAULT_PLAYS]) {
  console.log(`CaRB dev by folds, ${plays} plays:`, await scoreTrials(trials, searching(plays), stages.score));
}
