import { RIGHT_GAIN } from "../../src/main/extraction/calibration.ts";
import { type CarbTuple, toCarb } from "../../src/main/formats/carb.ts";
import { scoreCarb, scorePair, sentenceKey } from "../../src/main/training/carb-score.ts";
import { Matching } from "../../src/main/extraction/matching.ts";
import { harmonicMean } from "../../src/main/training/pairing.ts";
import type { Extraction } from "../../src/shared/extraction.ts";

export interface Extracted {
  readonly sentence: string;
  readonly extractions: readonly Extraction[];
}

const BINS = 10;

/** Over the chosen triplets, in bins of confidence: how far the confidence is from the share that is right. */
function calibrationError(gold: readonly CarbTuple[], extracted: readonly Extracted[]): number {
  const goldOf = Map.groupBy(gold, ({ sentence }) => sentenceKey(sentence));
  const judged = extracted.flatMap(({ sentence, extractions }) => {
    const references = goldOf.get(sentenceKey(sentence));
    if (!references) return [];
    const tuples = extractions.filter(({ chosen }) => chosen).map((each) => toCarb(sentence, each, each.confidence));
    const scores = references.map((reference) => (at: number) => harmonicMean(...scorePair(reference, tuples[at]!)));
    const matching = new Matching(tuples.length, [{ share: 1, references: scores }]);
    let held = matching.empty;
    return tuples.map(({ confidence }, at) => {
      const right = matching.gain(held, at).mean >= RIGHT_GAIN;
      held = matching.add(held, at);
      return { confidence, error: confidence - Number(right) };
    });
  });
  const bins = [...Map.groupBy(judged, ({ confidence }) => Math.floor(confidence * BINS)).values()];
  return bins.reduce((sum, bin) => sum + Math.abs(bin.reduce((net, { error }) => net + error, 0)), 0) / judged.length;
}

/** The figures that the docs report, in percent. Confidences are rounded as the command line prints them. */
export function summarise(gold: readonly CarbTuple[], extracted: readonly Extracted[]): Record<string, number> {
  const tuples = (keep: (extraction: Extraction) => boolean): CarbTuple[] =>
    extracted.flatMap(({ sentence, extractions }) =>
      extractions.filter(keep).map((each) => toCarb(sentence, each, Number(each.confidence.toFixed(4)))),
    );
  const [listed, chosen] = [
    scoreCarb(
      gold,
      tuples(() => true),
    ),
    scoreCarb(
      gold,
      tuples((each) => each.chosen),
    ),
  ];
  const figures = {
    F1: chosen.best.f1,
    "F1, all chosen": chosen.all.f1,
    "one-to-one F1": chosen.oneToOne.f1,
    "F1 with alternatives": listed.best.f1,
    "AUC with alternatives": listed.best.auc,
    "calibration error": calibrationError(gold, extracted),
  };
  return Object.fromEntries(Object.entries(figures).map(([name, figure]) => [name, Number((100 * figure).toFixed(1))]));
}
