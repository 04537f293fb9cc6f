import { tidyPhrase } from "../../src/shared/rule-clause.ts";
import { readLines } from "../labels/datasets.ts";

/** OpenRule155's premises as its published logs have them, and as Tercet writes them. One has <B> for a mask. */
export function readPremises(data: string): { masked: string; premise: string }[] {
  return readLines(data, "openrule155", "OpenRule155.txt").map((line) => {
    const masked = line.split("\t")[0]!.replace("<B>", "<mask>");
    return { masked, premise: tidyPhrase(masked.replace("<mask>", "[X]").replace("<mask>", "[Y]")) };
  });
}
