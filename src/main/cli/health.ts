import type { Evidence } from "../../shared/contract/health.ts";
import { formatNumber, formatShare } from "../../shared/wording.ts";
import { healthOf } from "../api/health.ts";
import { reading } from "./read-project.ts";
import { print, printJson } from "./terminal.ts";

/** The text report lists this many findings of a kind, and sentences of a finding. */
const LISTED = 10;

function numbersOf({ total, items }: Evidence): string {
  const numbers = items.slice(0, LISTED).map(({ number }) => number);
  const more = total > LISTED ? ` and ${formatNumber(total - LISTED)} more` : "";
  return `sentence${total === 1 ? "" : "s"} ${numbers.join(", ")}${more}`;
}

export function health(folder: string, { json }: { json?: boolean }): Promise<void> {
  return reading(folder, async (snapshot) => {
    const report = await healthOf(snapshot);
    if (json) return printJson(report);
    const { triplets: total, labels, origins, conflicts, duplicates } = report;
    const share = (name: string, triplets: number): string =>
      `${formatNumber(triplets).padStart(10)} ${formatShare(triplets / (total || 1)).padStart(5)}  ${name}`;
    const lines = [
      "Accepted triplets by label",
      ...labels.map(({ label, triplets }) => share(label ?? "No label", triplets)),
      "By origin",
      ...origins.map(({ origin, triplets }) => share(origin, triplets)),
      `Pairs with conflicting labels: ${formatNumber(conflicts.total)}`,
      ...conflicts.items
        .slice(0, LISTED)
        .flatMap(({ ends, readings }) => [
          `  ${ends.join(" and ")}`,
          ...readings.map(({ statements, sentences }) => `    ${statements.join("; ")}: ${numbersOf(sentences)}`),
        ]),
      `Repeated sentences: ${formatNumber(duplicates.total)}`,
      ...duplicates.items
        .slice(0, LISTED)
        .map(
          ({ text, differ, sentences }) =>
            `  ${JSON.stringify(text)}: ${numbersOf(sentences)}${differ ? ", annotated differently" : ""}`,
        ),
    ];
    return print(`${lines.join("\n")}\n`);
  });
}
