// CoNLL04, SciERC and SemEval: the starter as it is, or retrained as a project would be, with a fifth held out.
// node bench/labels/supervised.ts DATA_DIR conll04|scierc|semeval [--sentences N|all] [--thorough] [--dev] [--starter FILE]
//   [--threads N]
import { mkdtempDisposable } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { LabelledExtractor } from "../../src/main/extraction/labelled/experts.ts";
import { extractLabelled } from "../../src/main/extraction/labelled/extract.ts";
import { Extractors } from "../../src/main/model-process/extractors.ts";
import { retrainLabelled } from "../../src/main/model-process/labelled-work.ts";
import { defaultModelsDir } from "../../src/main/models/download.ts";
import { seededRandom, shuffled } from "../../src/main/nn/random.ts";
import { tallyLabelled } from "../../src/main/training/labelled/measure.ts";
import { labelledTally, scoresOf } from "../../src/main/training/tally.ts";
import type { LabelledSentence, LabelledSpans } from "../../src/shared/labelled.ts";
import { type Dataset, readConll04, readScierc, readSemeval } from "./datasets.ts";
import { mean, percent } from "./zero-shot-scores.ts";

const SEEDS = [1, 2, 3];

const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { sentences: text, thorough: flag, dev: flag, starter: text, threads: text },
});
const [data = "", name = ""] = positionals;

/** The sentences to train on, and the set to score. With --dev, the test set plays no part. */
function read(): [readonly LabelledSentence[], Dataset] {
  if (name === "semeval" && !values.dev) return [readSemeval(data, "train").sentences, readSemeval(data, "test")];
  const reader = { conll04: readConll04, scierc: readScierc }[name];
  if (!reader)
    throw new Error("Usage: supervised.ts DATA_DIR conll04|scierc|semeval [OPTIONS]; SemEval has no dev set");
  const { sentences } = reader(data, "train");
  if (values.dev) return [sentences, reader(data, "dev")];
  // Published systems train on both too.
  return [[...sentences, ...(values.sentences === "all" ? reader(data, "dev").sentences : [])], reader(data, "test")];
}

/** The pair is given. Macro F1 over the nine relations, direction counted, Other excluded. */
async function semevalF1(extractor: LabelledExtractor, { labelSet, sentences }: Dataset): Promise<number> {
  const inputs = sentences.map(({ text: words, mentions: [first, second] }) => ({
    text: words,
    fixed: { head: first!.span, tail: second!.span },
  }));
  const predicted = (await extractLabelled(extractor, labelSet, inputs)).map((each) =>
    each.slice(0, 1).filter(({ chosen }) => chosen),
  );
  return mean(
    labelSet.labels.map((label) => {
      const under = (triplets: readonly LabelledSpans[]): LabelledSpans[] =>
        triplets.filter((triplet) => triplet.label === label.name);
      return scoresOf(
        sentences.map(({ accepted }, index) => labelledTally(labelSet, under(accepted), under(predicted[index]!))),
      ).f1;
    }),
  );
}

const [training, test] = read();
const extractors = new Extractors(
  defaultModelsDir(),
  { threads: Number(values.threads ?? availableParallelism()) },
  values.starter,
);
await using folder = await mkdtempDisposable(join(tmpdir(), "tercet-bench-"));
const count = values.sentences === "all" ? training.length : Number(values.sentences ?? 0);
const scores: number[] = [];
for (const seed of count > 0 && count < training.length ? SEEDS : SEEDS.slice(0, 1)) {
  let path = extractors.labelledStarter;
  if (count > 0) {
    const sentences = shuffled(training, seededRandom(seed)).slice(0, count);
    const request = {
      labelSet: test.labelSet,
      sentences,
      current: path,
      out: join(folder.path, `${seed}`),
      thorough: values.thorough ?? false,
    };
    const report = await retrainLabelled(request, extractors, () => {});
    console.log(JSON.stringify(report));
    if (report.outcome !== "worse") path = request.out;
  }
  await using extractor = await extractors.openLabelled(path);
  if (name === "semeval") scores.push(await semevalF1(extractor, test));
  else {
    const { precision, recall, f1 } = scoresOf(await tallyLabelled(extractor, test.labelSet, test.sentences));
    console.log(`precision ${percent(precision)}, recall ${percent(recall)}`);
    scores.push(f1);
  }
}
console.log(`${name} after ${count} sentences: F1 ${percent(mean(scores))} (${scores.map(percent).join(", ")})`);
