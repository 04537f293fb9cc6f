// Public facts are free text. The predictor needs spans, so each slot is aligned with the words that resemble it most.
import {
  lengthOf,
  NO_WORDS,
  sharedWords,
  type WordSpan,
  type WordTriplet,
} from "../../src/main/extraction/word-triplet.ts";
import { splitPieces } from "../../src/main/extraction/pieces.ts";
import { isFormOfBe } from "../../src/main/training/carb-score.ts";

export type Fact = readonly [relation: string, head: string, tail: string];

interface Option {
  readonly span: WordSpan;
  /** F1 over words. */
  readonly score: number;
}

const OPTIONS = 6;
const MIN_ARGUMENT_SCORE = 0.5;

/** Facts often inflect a word differently from their sentence. */
function stem(word: string): string {
  const lower = word.toLowerCase();
  return isFormOfBe(lower) ? "be" : lower.replace(/(?<=.{3})(?:ing|ed|es|s|e)$/, "");
}

function stemsOf(phrase: string): string[] {
  // The added word keeps a bare number or a name in capitals as its sentence would have it.
  const words = splitPieces(`a ${phrase}`)[0]!.words.slice(1);
  return (words.at(-1) === "." ? words.slice(0, -1) : words).map(stem);
}

function optionsFor(wanted: readonly string[], words: readonly string[]): Option[] {
  if (wanted.length === 0) return [{ span: NO_WORDS, score: 1 }];
  const options: Option[] = [];
  for (let start = 0; start < words.length; start++) {
    if (!wanted.includes(words[start]!)) continue;
    const left = [...wanted];
    for (let end = start + 1; end <= words.length; end++) {
      const at = left.indexOf(words[end - 1]!);
      if (at < 0) continue;
      left.splice(at, 1);
      options.push({ span: [start, end], score: (2 * (wanted.length - left.length)) / (wanted.length + end - start) });
    }
  }
  return options.toSorted((a, b) => b.score - a.score).slice(0, OPTIONS);
}

function gap(a: WordSpan, b: WordSpan): number {
  return lengthOf(a) === 0 || lengthOf(b) === 0 ? 0 : Math.max(0, a[0] - b[1], b[0] - a[1]);
}

/** The best spans taken together: close to each other and not overlapping. Undefined if the sentence lacks the fact's words. */
export function align(fact: Fact, sentence: readonly string[]): WordTriplet | undefined {
  const words = sentence.map(stem);
  const [relationStems, headStems, tailStems] = [stemsOf(fact[0]), stemsOf(fact[1]), stemsOf(fact[2])];
  const close = ({ score }: Option): boolean => score >= MIN_ARGUMENT_SCORE;
  const relations = optionsFor(relationStems, words).filter(({ span }) => lengthOf(span) > 0);
  const tails = optionsFor(tailStems, words).filter(close);
  if (relationStems.includes("be") && tailStems.length > 0)
    relations.push({ span: NO_WORDS, score: 1.6 / (1 + relationStems.length) });

  let best: { triplet: WordTriplet; score: number } | undefined;
  for (const head of optionsFor(headStems, words).filter((option) => close(option) && lengthOf(option.span) > 0)) {
    for (const tail of tails) {
      for (const relation of relations) {
        const [r, h, t] = [relation.span, head.span, tail.span];
        if (lengthOf(t) > 0 && sharedWords(h, t) === Math.max(lengthOf(h), lengthOf(t))) continue;
        // A lone "is" or "of" elsewhere in the sentence belongs to another fact.
        const isStray = lengthOf(r) === 1 && words[r[0]]!.length <= 3 && lengthOf(t) > 0 && r[0] < h[1] === r[0] < t[0];
        const overlap = sharedWords(r, h) + sharedWords(r, t) + sharedWords(h, t);
        const distance = gap(r, h) + gap(r, t) + gap(h, t);
        const score =
          relation.score + head.score + tail.score - 0.15 * overlap - 0.002 * distance - (isStray ? 0.5 : 0);
        if (!best || score > best.score) best = { triplet: [r, h, t], score };
      }
    }
  }
  return best?.triplet;
}
