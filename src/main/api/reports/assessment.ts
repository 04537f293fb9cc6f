import type { Assessment, Finding } from "../../../shared/assessment.ts";
import type { Explored } from "../../../shared/edits/suggest.ts";
import type { LabelledSentence } from "../../../shared/labelled.ts";
import type { Label } from "../../../shared/schema.ts";
import type { TrainingSentence } from "../../../shared/training.ts";
import { type Tally, tallyOf } from "../../training/tally.ts";
import type { Placed } from "../collect.ts";
import { findingsOf } from "./findings.ts";
import { measureOf } from "./measure.ts";

/** Open triplets match by the words that they share. */
export function assessOpen(sentences: readonly TrainingSentence[], explored: readonly Explored[][]): Assessment {
  const tallies = sentences.map((sentence, index) => {
    const open = explored[index]!.filter((each) => "relation" in each);
    return tallyOf(
      sentence,
      open.filter(({ chosen }) => chosen),
    );
  });
  return { sentences: sentences.length, ...measureOf(tallies), labels: [], findings: [] };
}

export function symmetricNames(labels: readonly Label[]): Set<string> {
  return new Set(labels.filter(({ symmetric }) => symmetric).map(({ name }) => name));
}

/** Labelled triplets match if their spans and label are the same, in either direction for a symmetric label. */
export function assessLabelled(
  sentences: readonly Placed<LabelledSentence>[],
  explored: readonly (readonly Explored[])[],
  labels: readonly Label[],
): Assessment {
  const symmetric = symmetricNames(labels);
  const findings = sentences.flatMap((sentence, index) => {
    const labelled = explored[index]!.filter((each) => "label" in each);
    return findingsOf(sentence, labelled, symmetric);
  });
  const byLabel = Map.groupBy(findings.flatMap(talliesOf), ({ label }) => label);
  return {
    sentences: sentences.length,
    ...measureOf([...byLabel.values()].flat()),
    labels: labels.map(({ name }) => ({ label: name, ...measureOf(byLabel.get(name) ?? []) })),
    findings,
  };
}

function talliesOf({ kind, accepted, found }: Finding): (Tally & { label?: string })[] {
  return [
    ...(accepted ? [{ label: accepted.label, gold: 1, predicted: 0, matched: Number(kind === "right") }] : []),
    ...(found ? [{ label: found.label, gold: 0, predicted: 1, matched: 0 }] : []),
  ];
}
