// SAOKE as the trainer and the method's table take it.
import { toWords } from "../../src/main/extraction/pieces.ts";
import type { WordTriplet } from "../../src/main/extraction/word-triplet.ts";
import { scoresOf } from "../../src/main/training/tally.ts";
import type { AlignedExercise } from "../method/recipe.ts";
import type { Scorer } from "../method/table.ts";
import type { SaokeSentence } from "./data.ts";
import { CORRECT, type Fact, factSimilarity, tallyFacts } from "./score.ts";
import { alignFacts, factOf, type Reading, readingOf } from "./spans.ts";

const THRESHOLDS = Array.from({ length: 20 }, (_, step) => step / 20);

/** A candidate's reward is whether the scorer would count it as correct. */
export function saokeExercise({ text, facts }: SaokeSentence): AlignedExercise {
  const reading = readingOf(text);
  const gold = facts.map(
    (fact) => (candidate: WordTriplet) => Number(factSimilarity(fact, factOf(reading, candidate)) > CORRECT),
  );
  return { piece: reading.piece, gold, aligned: alignFacts(reading, facts) };
}

export interface Question extends Reading {
  readonly facts: readonly Fact[];
}

export function questionsOf(sentences: readonly SaokeSentence[], symbols?: readonly string[]): Question[] {
  return sentences.map(({ text, facts }) => ({ ...readingOf(text, symbols), facts }));
}

export function percentages(questions: readonly Question[], answers: readonly (readonly Fact[])[]): ReturnType<Scorer> {
  const { precision, recall, f1 } = scoresOf(questions.map(({ facts }, index) => tallyFacts(facts, answers[index]!)));
  const percent = (share: number): number => Number((100 * share).toFixed(1));
  return { P: percent(precision), R: percent(recall), F1: percent(f1) };
}

/** `F1` counts every chosen triplet. The best threshold is chosen on the very sentences that are scored. */
export function saokeScorer(all: readonly Question[]): Scorer {
  const byText = new Map(all.map((question) => [question.text, question]));
  if (byText.size < all.length) throw new Error("Two sentences read the same.");
  return (texts, found) => {
    const questions = texts.map((text) => byText.get(text)!);
    const from = (threshold: number): ReturnType<Scorer> =>
      percentages(
        questions,
        questions.map((question, index) =>
          found[index]!.filter(({ chosen, confidence }) => chosen && confidence >= threshold).map((spans) =>
            factOf(question, toWords(question.piece, spans)!),
          ),
        ),
      );
    return { ...from(0), "F1 at the best threshold": Math.max(...THRESHOLDS.map((each) => from(each).F1)) };
  };
}
