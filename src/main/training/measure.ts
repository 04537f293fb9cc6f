import { DEFAULT_PLAYS } from "../../shared/extraction.ts";
import type { TrainingSentence } from "../../shared/training.ts";
import { extract } from "../extraction/extract.ts";
import type { Extractor } from "../extraction/extractor.ts";
import { type Tally, tallyOf } from "./tally.ts";

/** Scores an open extractor on reviewed sentences. */
export async function tally(extractor: Extractor, sentences: readonly TrainingSentence[]): Promise<Tally[]> {
  const extractions = await extract(extractor, sentences, DEFAULT_PLAYS);
  return sentences.map((sentence, index) =>
    tallyOf(
      sentence,
      extractions[index]!.filter(({ chosen }) => chosen),
    ),
  );
}
