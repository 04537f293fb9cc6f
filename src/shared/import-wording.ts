// How the window and the command line describe an import.
import type { ImportCounts, ImportPreview, ImportReport } from "./contract/documents.ts";
import { counted } from "./wording.ts";

function inWords({ documents, sentences, triplets }: ImportCounts): string {
  if (triplets === 0) return `${counted(documents, "document")} and ${counted(sentences, "sentence")}`;
  return `${counted(documents, "document")}, ${counted(sentences, "sentence")} and ${counted(triplets, "triplet")}`;
}

export function importHeadline(report: ImportReport): string {
  if (report.documents === 0 && report.examples > 0) return `Imported ${counted(report.examples, "synthetic example")}`;
  return `Imported ${inWords(report)}`;
}

export function importDetails({
  documents,
  updated,
  duplicates,
  blank,
  examples,
  labels,
  types,
}: ImportReport): string[] {
  const defined = [labels > 0 && counted(labels, "label"), types > 0 && counted(types, "entity type")].filter(Boolean);
  return [
    updated > 0 && `Added to ${counted(updated, "document")} that the project had already.`,
    documents > 0 && examples > 0 && `Added ${counted(examples, "synthetic example")}, apart from the documents.`,
    defined.length > 0 && `Defined ${defined.join(" and ")}.`,
    duplicates > 0 && `Left out ${counted(duplicates, "document")} that the project has already, with nothing new.`,
    blank > 0 && `Left out ${counted(blank, "record")} without text.`,
  ].filter((line) => line !== false);
}

export function previewHeadline(preview: ImportPreview): string {
  const { isWhole, labels, suggested, reviewed } = preview;
  const details = [
    labels.length > 0 && counted(labels.length, "label"),
    suggested > 0 && counted(suggested, "suggestion"),
    reviewed > 0 && counted(reviewed, "reviewed sentence"),
  ].filter(Boolean);
  return `${isWhole ? "Found" : "The first part has"} ${inWords(preview)}${details.length > 0 ? ` (${details.join(", ")})` : ""}.`;
}
