// Scores a labelled extractor on reviewed sentences, by exact spans and label, and finds its best threshold.
import type { LabelledSentence, LabelSet } from "../../../shared/labelled.ts";
import { DEFAULT_THRESHOLD, type LabelledExtractor } from "../../extraction/labelled/experts.ts";
import { extractLabelled } from "../../extraction/labelled/extract.ts";
import { labelledTally, scoresOf, type Tally } from "../tally.ts";

const THRESHOLDS = [0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8];
/** A fitted threshold is drawn towards the default as if by this many triplets. */
const DEFAULT_STRENGTH = 40;
/** Thresholds within about this much F1 of the best count too, since the best of a small sample is partly luck. */
const F1_TOLERANCE = 0.01;

/** The extractor sees only the text. */
export async function tallyLabelled(
  extractor: LabelledExtractor,
  labelSet: LabelSet,
  sentences: readonly LabelledSentence[],
): Promise<Tally[]> {
  const found = await extractLabelled(
    extractor,
    labelSet,
    sentences.map(({ text }) => ({ text })),
  );
  return sentences.map(({ accepted }, index) =>
    labelledTally(
      labelSet,
      accepted,
      found[index]!.filter(({ chosen }) => chosen),
    ),
  );
}

/** `sentences` are reviewed, and the extractor has not trained on them. */
export async function fitThreshold(
  extractor: LabelledExtractor,
  labelSet: LabelSet,
  sentences: readonly LabelledSentence[],
): Promise<number> {
  const found = await extractLabelled(
    extractor,
    labelSet,
    sentences.map(({ text }) => ({ text })),
    THRESHOLDS[0],
  );
  const weights = THRESHOLDS.map((threshold) => {
    const tallies = sentences.map(({ accepted }, index) =>
      labelledTally(
        labelSet,
        accepted,
        found[index]!.filter(({ chosen, confidence }) => chosen && confidence >= threshold),
      ),
    );
    return Math.exp(scoresOf(tallies).f1 / F1_TOLERANCE);
  });
  const best =
    THRESHOLDS.reduce((sum, threshold, index) => sum + threshold * weights[index]!, 0) /
    weights.reduce((a, b) => a + b);
  const triplets = sentences.reduce((sum, { accepted }) => sum + accepted.length, 0);
  return (triplets * best + DEFAULT_STRENGTH * DEFAULT_THRESHOLD) / (triplets + DEFAULT_STRENGTH);
}
