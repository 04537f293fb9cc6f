// FewRel's five folds with ten unseen labels, and the five Wiki-ZSL relations. Each has a starter of its own, which
// never trained on its labels.
// node bench/labels/zero-shot.ts DATA_DIR [0|1|2|3|4|wiki-zsl…] [--names] [--starters DIR]
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Extractors } from "../../src/main/model-process/extractors.ts";
import { defaultModelsDir } from "../../src/main/models/download.ts";
import { seededRandom, shuffled } from "../../src/main/nn/random.ts";
import { readFewRel, readFold, readProperties, readTriplets, WIKI_ZSL } from "./wikidata.ts";
import { datasetOf, mean, pairGiven, percent, shareWithSuggestion, singleTriplet } from "./zero-shot-scores.ts";

const OTHER_SENTENCES = 300;

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { names: { type: "boolean" }, starters: { type: "string", default: join(import.meta.dirname, "starters") } },
});
const [data, ...chosen] = positionals;
if (!data) throw new Error("Usage: zero-shot.ts DATA_DIR [FOLD…] [--names] [--starters DIR]");
const extractors = new Extractors(defaultModelsDir(), { threads: availableParallelism() });
const [properties, fewRel] = [readProperties(data), readFewRel(data)];

const folds: number[][] = [];
console.log(["fold", "single triplet", "and suggested", "pair given", "others with a suggestion"].join("\t"));
for (const fold of chosen.length > 0 ? chosen : ["0", "1", "2", "3", "4", "wiki-zsl"]) {
  const isWiki = fold === "wiki-zsl";
  const ids = isWiki ? WIKI_ZSL : readFold(data, Number(fold)).test;
  const dataset = datasetOf(
    isWiki ? readTriplets([data, "wikizsl", "dev.jsonl"]) : fewRel,
    ids,
    properties,
    !values.names,
  );
  // A starter may know the sentences of its training labels, so the others come from the fold's dev labels.
  const otherIds = isWiki ? [] : readFold(data, Number(fold)).dev;
  const others = shuffled(datasetOf(fewRel, otherIds, properties, false).sentences, seededRandom(1)).slice(
    0,
    OTHER_SENTENCES,
  );

  await using extractor = await extractors.openLabelled(join(values.starters, `${fold}.safetensors`));
  const { accuracy, suggested } = await singleTriplet(extractor, dataset);
  const row = [accuracy, suggested, await pairGiven(extractor, dataset)];
  if (!isWiki) folds.push([...row, await shareWithSuggestion(extractor, dataset.labelSet, others)]);
  console.log([fold, ...(isWiki ? row : folds.at(-1)!).map(percent)].join("\t"));
}
if (folds.length > 1)
  console.log(["mean", ...folds[0]!.map((_, column) => percent(mean(folds.map((row) => row[column]!))))].join("\t"));
