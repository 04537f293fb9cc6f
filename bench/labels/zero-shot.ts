// FewRel's five folds of ten unseen labels, and the five Wiki-ZSL relations, with a starter that trained on none of them.
// node bench/labels/zero-shot.ts DATA_DIR [0|1|2|3|4|wiki-zsl…] [--names] [--sentences N] [--starter FILE]
//   [--threads N]
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { Extractors } from "../../src/main/model-process/extractors.ts";
import { defaultModelsDir } from "../../src/main/models/download.ts";
import { seededRandom, shuffled } from "../../src/main/nn/random.ts";
import { paths } from "../../src/main/paths.ts";
import { FOLDS, readFewRel, readFold, readProperties, readTriplets, unseenProperties, WIKI_ZSL } from "./wikidata.ts";
import { datasetOf, mean, pairGiven, percent, shareWithSuggestion, singleTriplet } from "./zero-shot-scores.ts";

const OTHER_SENTENCES = 200;

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    names: { type: "boolean" },
    sentences: { type: "string" },
    threads: { type: "string" },
    starter: { type: "string", default: paths.starters.labelled },
  },
});
const [data, ...chosen] = positionals;
if (!data) throw new Error("Usage: zero-shot.ts DATA_DIR [FOLD…] [--names] [--sentences PER_LABEL] [--starter FILE]");
const extractors = new Extractors(defaultModelsDir(), { threads: Number(values.threads ?? availableParallelism()) });
await using extractor = await extractors.openLabelled(values.starter);
const cap = values.sentences === undefined ? undefined : Number(values.sentences);
const [properties, fewRel] = [readProperties(data), readFewRel(data, cap)];

const folds: number[][] = [];
console.log(["fold", "single triplet", "and suggested", "pair given", "others with a suggestion"].join("\t"));
for (const fold of chosen.length > 0 ? chosen : [...FOLDS, "wiki-zsl"]) {
  const isWiki = fold === "wiki-zsl";
  const ids = isWiki ? WIKI_ZSL : readFold(data, Number(fold));
  const sentences = isWiki ? readTriplets([data, "wikizsl", "dev.jsonl"], cap) : fewRel;
  const dataset = datasetOf(sentences, ids, properties, !values.names);
  const { accuracy, suggested } = await singleTriplet(extractor, dataset);
  const row = [accuracy, suggested, await pairGiven(extractor, dataset)];
  if (!isWiki) {
    // The starter has seen the sentences of its training labels, so the others come from the other folds.
    const otherIds = unseenProperties(data).filter((id) => !ids.includes(id));
    const others = shuffled(datasetOf(fewRel, otherIds, properties, false).sentences, seededRandom(Number(fold)));
    row.push(await shareWithSuggestion(extractor, dataset.labelSet, others.slice(0, OTHER_SENTENCES)));
    folds.push(row);
  }
  console.log([fold, ...row.map(percent)].join("\t"));
}
const means = folds[0]?.map((_, column) => percent(mean(folds.map((row) => row[column]!))));
if (means) console.log(["mean", ...means].join("\t"));
