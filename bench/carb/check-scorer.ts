// Checks our CaRB scorer against the official scorer's results.
// node bench/carb/check-scorer.ts CARB_DIR, a folder with dev.tsv, test.tsv, systems/ and reference-scores.tsv
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseCarb } from "../../src/main/formats/carb.ts";
import { scoreCarb } from "../../src/main/training/carb-score.ts";

const read = (name: string): string[] => readFileSync(join(process.argv[2]!, name), "utf8").trim().split("\n");
let checked = 0;
for (const line of read("reference-scores.tsv").slice(1)) {
  const [system, split, ...expected] = line.split("\t");
  const output = `systems/${system}.tsv`;
  if (!existsSync(join(process.argv[2]!, output))) continue;
  const gold = parseCarb(read(`${split}.tsv`), "gold", `${split}.tsv`);
  const { best, oneToOne } = scoreCarb(gold, parseCarb(read(output), "predictions", output));
  const ours = [best, oneToOne].flatMap(({ auc, precision, recall, f1 }) => [auc, precision, recall, f1]);
  const found = ours.map((score) => score.toFixed(4)).join(" ");
  const agrees = found === expected.join(" ");
  console.log(`${system} ${split}: ${found} ${agrees ? "agrees" : `differs from ${expected.join(" ")}`}`);
  if (!agrees) process.exitCode = 1;
  checked++;
}
if (checked === 0) throw new Error("No system's output was found");
