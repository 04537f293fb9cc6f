// Quality, speed and memory of `tercet extract` on CaRB's test set, and on a sample of LSOIE science.
// npm run build && node bench/carb/run.ts DATA_DIR [OPTIONS…], where each OPTIONS is such as "--search 64"
import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type CarbTuple, parseCarb } from "../../src/main/formats/carb.ts";
import { type Run, tercet } from "../command.ts";
import { readLines } from "../labels/datasets.ts";
import { lsoieSentences } from "../sentences.ts";
import { summarise } from "./score.ts";

const LSOIE_SENTENCES = 1000;

const [data, ...given] = process.argv.slice(2);
if (!data) throw new Error("Usage: run.ts DATA_DIR [OPTIONS…]");
const presets = given.length > 0 ? given : ["--open", "--search off", "--fast"];
const tuples = ({ output }: Run): CarbTuple[] => parseCarb(output.split("\n"), "predictions", "the output");
const sets = [
  { folder: "carb", file: "test.tsv", sentences: readLines(data, "carb", "test.txt") },
  { folder: "lsoie", file: "sci.test.tsv", sentences: lsoieSentences(data, "sci").slice(0, LSOIE_SENTENCES) },
];

await using scratch = await mkdtempDisposable(join(tmpdir(), "tercet-bench-"));
for (const { folder, file, sentences } of sets) {
  const [asked, input] = [new Set(sentences), join(scratch.path, folder)];
  const whole = parseCarb(readLines(data, folder, file), "gold", file);
  // CaRB's gold spells a few sentences differently from its list of them.
  const gold = folder === "carb" ? whole : whole.filter(({ sentence }) => asked.has(sentence));
  await writeFile(input, sentences.join("\n"));
  const table: Record<string, object> = {};
  for (const preset of presets) {
    const command = ["extract", input, "--lines", "--format", "carb", ...preset.split(" ")];
    const [chosen, listed] = [await tercet(...command), await tercet(...command, "--min-confidence", "0")];
    table[`${folder} ${preset}`] = {
      ...summarise(gold, tuples(chosen), tuples(listed)),
      "sentences/s": Math.round(sentences.length / chosen.seconds),
      MB: Math.round(chosen.megabytes),
    };
  }
  console.table(table);
}
