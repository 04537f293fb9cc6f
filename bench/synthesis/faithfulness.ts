// The share of the examples that gain.ts kept which state their label, by a judge that is trained on real sentences.
// node bench/synthesis/faithfulness.ts DATA_DIR EXAMPLES_DIR FILE… [--threads N]
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { type Example, isPassed, type Shown } from "../../src/shared/example.ts";
import { readJson } from "../labels/datasets.ts";
import { mean, percent } from "../labels/zero-shot-scores.ts";
import { pairsOf, trainJudge } from "./judge.ts";
import { readSet, unfiltered, type Written } from "./sets.ts";

/** Real sentences of each label on which the judge itself is scored. */
const HELD_OUT = 20;

const { positionals, values } = parseArgs({ allowPositionals: true, options: { threads: { type: "string" } } });
const [data, kept, ...files] = positionals;
if (!data || !kept) throw new Error("Usage: faithfulness.ts DATA_DIR EXAMPLES_DIR FILE…");
const runtime = { threads: Number(values.threads ?? availableParallelism()) };

const rows: number[][] = [];
console.log(["examples", "real sentences", "unfiltered", "filtered"].join("\t"));
for (const [name, group] of Map.groupBy(files, (file) => /^(wiki-zsl|seen|\d)/.exec(file)![0])) {
  const set = readSet(data, name, HELD_OUT);
  const agreement = await trainJudge(set, runtime);
  for (const file of group) {
    const written = readJson<Written>(kept, file);
    const shown = (examples: Example[]): Shown[] =>
      examples.map((example): Example => ({ ...example, faults: [] })).filter(isPassed);
    rows.push(
      await Array.fromAsync([pairsOf(set.sentences), shown(unfiltered(written)), shown(written.filtered)], agreement),
    );
    console.log([file, ...rows.at(-1)!.map(percent)].join("\t"));
  }
}
console.log(["mean", ...rows[0]!.map((_, column) => percent(mean(rows.map((row) => row[column]!))))].join("\t"));
