import type { CrossCheck } from "../../../shared/assessment.ts";
import type { JobOptions } from "../../../shared/progress.ts";
import { collect } from "../collect.ts";
import type { Source } from "../material.ts";
import { labelSetOf } from "../extractor.ts";
import { labelledSentenceOf } from "../training-sentences.ts";
import { assessLabelled, symmetricNames } from "./assessment.ts";
import { findingsOf } from "./findings.ts";

/** A weaker disagreement is not worth a second look. */
const MIN_DOUBT = 0.3;
const MAX_MISTAKES = 500;

/** The scores come from this many of the latest reviewed sentences, which keeps the reply small. */
const MAX_SCORED = 2000;

/** Finds the likely annotation mistakes: where an extractor that has not seen a sentence disagrees with it. */
export async function crossCheck({ snapshot, models }: Source, options: JobOptions): Promise<CrossCheck> {
  const labelSet = labelSetOf(snapshot.state.settings);
  const { decided: sentences } = await collect(snapshot, labelledSentenceOf, options);
  const predictions = await models.run("crossPredict", { labelSet, sentences }, { ...options, background: true });
  const checked = predictions
    .toSorted((a, b) => a.sentence - b.sentence)
    .map(({ sentence, triplets }) => ({ sentence: sentences[sentence]!, triplets }));

  const symmetric = symmetricNames(labelSet.labels);
  const mistakes = checked
    .flatMap(({ sentence, triplets }) => findingsOf(sentence, triplets, symmetric))
    .filter(({ doubt }) => doubt >= MIN_DOUBT)
    .sort((a, b) => b.doubt - a.doubt)
    .slice(0, MAX_MISTAKES);
  const scored = checked.filter(({ sentence }) => sentence.complete).slice(0, MAX_SCORED);
  const [gold, explored] = [scored.map(({ sentence }) => sentence), scored.map(({ triplets }) => triplets)];
  return { ...assessLabelled(gold, explored, labelSet.labels), mistakes };
}
