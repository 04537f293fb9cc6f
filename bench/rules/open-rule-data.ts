// OpenRule155, and the published systems' rules for it. Both variables are written <mask>.
import { readJson, readLines } from "../labels/datasets.ts";

export interface Row {
  readonly premise: string;
  readonly hypotheses: readonly string[];
}

export const GOLDEN = ["orion-rerun", "quadori", "comet", "prompt"] as const;

/** The hypotheses are the references. */
export function readOpenRule(data: string): Row[] {
  return readLines(data, "openrule155", "OpenRule155.txt").map((line) => {
    const fields = line.split("\t");
    const quoted = fields.at(-1)!.matchAll(/(["'])((?:\\.|(?!\1).)*)\1/g);
    return { premise: fields[0]!, hypotheses: Array.from(quoted, ([, , text]) => text!.replaceAll(/\\(.)/g, "$1")) };
  });
}

export function readGolden(data: string, name: string): { rows: Row[]; logged_metrics: Record<string, number> } {
  return readJson(data, "golden", `${name}.json`);
}

/** The first mask is [X] and the second [Y]. */
export function withVariables(masked: string): string {
  return masked
    .replace("<mask>", "[X]")
    .replace("<mask>", "[Y]")
    .replace(/\s*\.\s*$/, "");
}

export function withMasks(phrase: string): string {
  return `${phrase.replaceAll(/\[[XYZ]\]/g, "<mask>")}.`;
}
