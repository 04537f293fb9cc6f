// Quality, speed and memory of `tercet extract` on CaRB's test set.
// npm run build && node bench/carb/run.ts CARB_DIR [SEARCH…], where SEARCH is "off" or a number of plays
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type CarbTuple, parseCarb } from "../../src/main/formats/carb.ts";
import { DEFAULT_PLAYS } from "../../src/shared/extraction.ts";
import { type Run, tercet } from "../command.ts";
import { summarise } from "./score.ts";

const [folder, ...searches] = process.argv.slice(2);
if (!folder) throw new Error("Usage: run.ts CARB_DIR [SEARCH…]");
const lines = (name: string): string[] => readFileSync(join(folder, name), "utf8").trim().split("\n");
const tuples = ({ output }: Run): CarbTuple[] => parseCarb(output.split("\n"), "predictions", "the output");
const gold = parseCarb(lines("test.tsv"), "gold", "test.tsv");

const table: Record<string, object> = {};
for (const search of searches.length > 0 ? searches : ["off", String(DEFAULT_PLAYS)]) {
  const command = ["extract", join(folder, "test.txt"), "--lines", "--format", "carb", "--search", search];
  const [chosen, listed] = [await tercet(...command), await tercet(...command, "--min-confidence", "0")];
  table[search] = {
    ...summarise(gold, tuples(chosen), tuples(listed)),
    "sentences/s": Math.round(lines("test.txt").length / chosen.seconds),
    MB: Math.round(chosen.megabytes),
  };
}
console.table(table);
