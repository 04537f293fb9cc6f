import type { AgreementGroup, MergeReport, SplitReport } from "./contract/team.ts";
import { counted } from "./wording.ts";

// What the window and the command line say about teams.

export const MODE_NAMES: Record<AgreementGroup["mode"], string> = {
  blind: "Blind",
  assisted: "With suggestions",
  mixed: "One blind, one with suggestions",
};

export function formatScore(score: number | null): string {
  return score === null ? "–" : score.toFixed(2);
}

export function describeSplit({ packages, shared }: SplitReport): string[] {
  const lines = packages.map(
    ({ folder, documents, sentences }) =>
      `${folder}: ${counted(documents, "document")}, ${counted(sentences, "sentence")}.`,
  );
  const overlap = `In every package: ${counted(shared.documents, "document")}, ${counted(shared.sentences, "sentence")}.`;
  return packages.length > 1 ? [...lines, overlap] : lines;
}

export function describeMerge({ packages, newLabels, disputed }: MergeReport): string[] {
  const lines = packages.map(({ folder, merged, unchanged, unfinished, unknownDocuments }) =>
    [
      `${folder}: merged ${counted(merged, "review")}.`,
      unchanged > 0 && `The project had ${counted(unchanged, "review")} already.`,
      unfinished > 0 && `Left out ${counted(unfinished, "sentence")} begun but not reviewed.`,
      unknownDocuments > 0 && `Left out ${counted(unknownDocuments, "document")} that the project lacks.`,
    ]
      .filter(Boolean)
      .join(" "),
  );
  if (newLabels.length > 0) lines.push(`New labels: ${newLabels.join(", ")}.`);
  return [...lines, describeDisputes(disputed)];
}

export function describeDisputes(disputed: number): string {
  return disputed > 0 ? `Annotators disagree on ${counted(disputed, "sentence")}.` : "No disagreement is left.";
}
