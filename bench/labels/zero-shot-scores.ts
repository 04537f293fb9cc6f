// The zero-shot measures, for an extractor that never trained on the properties that it is asked about.
import type { LabelledExtractor } from "../../src/main/extraction/labelled/experts.ts";
import { extractLabelled } from "../../src/main/extraction/labelled/extract.ts";
import { labelledTally } from "../../src/main/training/tally.ts";
import { harmonicMean } from "../../src/main/training/pairing.ts";
import type { LabelledSentence, LabelledSpans, LabelSet } from "../../src/shared/labelled.ts";
import type { Dataset } from "./datasets.ts";
import type { Property } from "./wikidata.ts";

export function mean(numbers: readonly number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
}

export function percent(share: number): string {
  return (100 * share).toFixed(1);
}

/** The sentences that hold only these properties, labelled by name. A label has its name, and its template if asked. */
export function datasetOf(
  sentences: readonly LabelledSentence[],
  ids: readonly string[],
  properties: ReadonlyMap<string, Property>,
  templates: boolean,
): Dataset {
  const labels = ids
    .map((id) => properties.get(id)!)
    .map(({ name, template }) => ({ name, ...(templates && { template }) }));
  const named = sentences
    .filter(({ accepted }) => accepted.every(({ label }) => ids.includes(label)))
    .map((sentence) => ({
      ...sentence,
      accepted: sentence.accepted.map((triplet) => ({ ...triplet, label: properties.get(triplet.label)!.name })),
    }));
  return { labelSet: { labels, types: [] }, sentences: named };
}

/** Over the sentences with one triplet: how often the top prediction is that triplet, and how often it is also chosen. */
export async function singleTriplet(
  extractor: LabelledExtractor,
  { labelSet, sentences }: Dataset,
): Promise<Record<"accuracy" | "suggested", number>> {
  const singles = sentences.filter(({ accepted }) => accepted.length === 1);
  const found = await extractLabelled(
    extractor,
    labelSet,
    singles.map(({ text }) => ({ text })),
  );
  const matched = (predicted: readonly LabelledSpans[], index: number): number =>
    labelledTally(labelSet, singles[index]!.accepted, predicted).matched;
  return {
    accuracy: mean(found.map((each, index) => matched(each.slice(0, 1), index))),
    suggested: mean(
      found.map((each, index) =>
        matched(
          each.filter(({ chosen }) => chosen),
          index,
        ),
      ),
    ),
  };
}

/** Head and tail are given. Macro precision and macro recall, then their harmonic mean. */
export async function pairGiven(extractor: LabelledExtractor, { labelSet, sentences }: Dataset): Promise<number> {
  const pairs = sentences.flatMap(({ text, accepted }) =>
    accepted.map(({ head, tail, label }) => ({ text, fixed: { head, tail }, label })),
  );
  const found = await extractLabelled(extractor, labelSet, pairs);
  const outcomes = pairs.map(({ fixed, label }, index) => {
    const forward = found[index]!.filter(({ head }) => head[0] === fixed.head[0] && head[1] === fixed.head[1]);
    return { gold: label, predicted: forward.toSorted((a, b) => b.confidence - a.confidence)[0]?.label };
  });
  const macro = (side: "gold" | "predicted"): number =>
    mean(
      labelSet.labels.map(
        ({ name }) =>
          mean(
            outcomes
              .filter((outcome) => outcome[side] === name)
              .map(({ gold, predicted }) => Number(gold === predicted)),
          ) || 0,
      ),
    );
  return harmonicMean(macro("predicted"), macro("gold"));
}

export async function shareWithSuggestion(
  extractor: LabelledExtractor,
  labelSet: LabelSet,
  sentences: readonly LabelledSentence[],
): Promise<number> {
  const found = await extractLabelled(
    extractor,
    labelSet,
    sentences.map(({ text }) => ({ text })),
  );
  return mean(found.map((each) => Number(each.some(({ chosen }) => chosen))));
}
