import { TercetError } from "../../shared/error.ts";
import { type CarbTuple, parseCarb } from "../formats/carb.ts";
import { fileInput, readLines } from "../formats/input.ts";
import { type CarbScores, scoreCarb, sentenceKey } from "../training/carb-score.ts";

async function readTuples(path: string, kind: "gold" | "predictions"): Promise<CarbTuple[]> {
  const lines = (await Array.fromAsync(readLines(await fileInput(path)))).flat();
  const tuples = parseCarb(
    lines.map(({ text }) => text),
    kind,
    path,
  );
  if (tuples.length === 0) throw new TercetError("bad-input", `${path} is empty.`);
  return tuples;
}

/** Scores a file of predictions against a file of gold, both in CaRB's format. */
export async function evaluateFiles(goldPath: string, predictionsPath: string): Promise<CarbScores> {
  const [gold, predictions] = [await readTuples(goldPath, "gold"), await readTuples(predictionsPath, "predictions")];
  const sentences = new Set(gold.map(({ sentence }) => sentenceKey(sentence)));
  if (!predictions.some(({ sentence }) => sentences.has(sentenceKey(sentence)))) {
    throw new TercetError("bad-input", `${predictionsPath} has none of the sentences of ${goldPath}.`);
  }
  return scoreCarb(gold, predictions);
}
