import { RIGHT_GAIN } from "../../src/main/extraction/calibration.ts";
import { Matching } from "../../src/main/extraction/matching.ts";
import { type CarbTuple, toCarb } from "../../src/main/formats/carb.ts";
import { scoreCarb, scorePair, sentenceKey } from "../../src/main/training/carb-score.ts";
import { harmonicMean } from "../../src/main/training/pairing.ts";
import type { Scorer } from "../method/table.ts";

const BINS = 10;

function bySentence(tuples: readonly CarbTuple[]): Map<string, CarbTuple[]> {
  return Map.groupBy(tuples, ({ sentence }) => sentenceKey(sentence));
}

/** In bins of confidence: how far the confidence is from the share of triplets that are right. */
function calibrationError(gold: readonly CarbTuple[], chosen: readonly CarbTuple[]): number {
  const predicted = bySentence(chosen);
  const judged = [...bySentence(gold)].flatMap(([key, goldTuples]) => {
    const tuples = predicted.get(key) ?? [];
    const references = goldTuples.map(
      (reference) => (at: number) => harmonicMean(...scorePair(reference, tuples[at]!)),
    );
    const matching = new Matching(tuples.length, [{ share: 1, references }]);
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

/** The figures that the docs report, in percent. `listed` has the alternatives as well as the chosen triplets. */
export function summarise(
  gold: readonly CarbTuple[],
  chosen: readonly CarbTuple[],
  listed: readonly CarbTuple[],
): Record<string, number> {
  const { best, all, oneToOne } = scoreCarb(gold, chosen);
  const figures = {
    F1: best.f1,
    "F1 as printed": all.f1,
    "one-to-one F1": oneToOne.f1,
    "AUC with alternatives": scoreCarb(gold, listed).best.auc,
    "calibration error": calibrationError(gold, chosen),
  };
  return Object.fromEntries(Object.entries(figures).map(([name, figure]) => [name, Number((100 * figure).toFixed(1))]));
}

/** Scores against the gold of the sentences that it is given. */
export function carbScorer(gold: readonly CarbTuple[]): Scorer {
  return (texts, found) => {
    const keys = new Set(texts.map(sentenceKey));
    const listed = texts.flatMap((text, index) =>
      found[index]!.map((each) => ({ ...toCarb(text, each, each.confidence), chosen: each.chosen })),
    );
    return summarise(
      gold.filter(({ sentence }) => keys.has(sentenceKey(sentence))),
      listed.filter(({ chosen }) => chosen),
      listed,
    ) as ReturnType<Scorer>;
  };
}
