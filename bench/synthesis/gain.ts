// What synthetic examples add: each set is scored with none, with unfiltered ones and with filtered ones.
// node bench/synthesis/gain.ts DATA_DIR EXAMPLES_DIR [0…4|wiki-zsl|conll04|scierc…] [--sentences PER_LABEL]
//   [--real PER_LABEL] [--model 135M|360M] [--plain] [--threads N]
import { mkdtempDisposable } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Extractors } from "../../src/main/model-process/extractors.ts";
import { retrainLabelled } from "../../src/main/model-process/labelled-work.ts";
import { synthesizeUsing, synthesizeWith } from "../../src/main/model-process/synthesis-work.ts";
import { defaultModelsDir } from "../../src/main/models/download.ts";
import { tallyLabelled } from "../../src/main/training/labelled/measure.ts";
import { scoresOf } from "../../src/main/training/tally.ts";
import type { Example } from "../../src/shared/example.ts";
import { reviewed } from "../labels/datasets.ts";
import { FOLDS } from "../labels/wikidata.ts";
import { mean, percent, singleTriplet } from "../labels/zero-shot-scores.ts";
import { examplesFor, readSet, realSentences, unfiltered } from "./sets.ts";

const text = { type: "string" } as const;
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    sentences: { ...text, default: "50" },
    real: { ...text, default: "0" },
    threads: text,
    model: text,
    plain: { type: "boolean" },
  },
});
const [data, kept, ...chosen] = positionals;
if (!data || !kept) throw new Error("Usage: gain.ts DATA_DIR EXAMPLES_DIR [SET…] [OPTIONS]");
const extractors = new Extractors(defaultModelsDir(), { threads: Number(values.threads ?? availableParallelism()) });
await using folder = await mkdtempDisposable(join(tmpdir(), "tercet-bench-"));

const rows: number[][] = [];
console.log(["set", "none", "unfiltered", "filtered", "passed", "kept"].join("\t"));
for (const name of chosen.length > 0 ? chosen : FOLDS.map(String)) {
  const set = readSet(data, name, Number(values.sentences));
  const sentences = realSentences(set, Number(values.real));
  const file = `${[name, values.real, values.model, values.plain && "plain"].filter(Boolean).join("-")}.json`;
  const written = await examplesFor(set, sentences, [kept, file], (request) =>
    values.plain
      ? synthesizeUsing(undefined, { ...request, model: values.model }, extractors)
      : synthesizeWith({ ...request, model: values.model }, extractors),
  );

  const row = await Array.fromAsync(
    [[], unfiltered(written), written.filtered],
    async (shown: Example[], condition) => {
      const examples = shown.map(({ text: words, head, tail, label }) => ({
        ...reviewed(words, [{ head: head!, tail: tail!, label }], []),
        complete: false,
      }));
      const current = extractors.labelledStarter;
      const out = sentences.length + examples.length > 0 ? join(folder.path, `${name}-${condition}`) : current;
      const request = { labelSet: set.labelSet, sentences, examples, current, out, thorough: false };
      if (out !== current) await retrainLabelled(request, extractors, () => {});
      await using extractor = await extractors.openLabelled(out);
      if (set.isWiki) return (await singleTriplet(extractor, set)).accuracy;
      return scoresOf(await tallyLabelled(extractor, set.labelSet, set.sentences)).f1;
    },
  );
  rows.push([...row, mean(written.all.map(({ faults }) => Number(faults.length === 0)))]);
  console.log([name, ...rows.at(-1)!.map(percent), written.filtered.length].join("\t"));
}
console.log(["mean", ...rows[0]!.map((_, column) => percent(mean(rows.map((row) => row[column]!))))].join("\t"));
