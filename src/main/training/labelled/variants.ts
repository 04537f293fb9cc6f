// A long course learns its few names by heart. Variants of a lesson have other mentions of the same types.
import { sharedWords, type WordSpan } from "../../extraction/word-triplet.ts";
import { oneOf, type Random } from "../../nn/random.ts";
import type { LabelLesson } from "./lessons.ts";

const SWAPPED_SHARE = 0.35;

/** Gives a lesson anew each time. Mentions without a type, or that overlap another, stay. */
export function variantsAmong(lessons: readonly LabelLesson[], random: Random): (lesson: LabelLesson) => LabelLesson {
  const typed = lessons.flatMap(({ piece, mentions }) =>
    mentions.map(({ span, type }) => ({ type, words: piece.words.slice(...span) })),
  );
  const byType = Map.groupBy(typed, ({ type }) => type);

  return (lesson) => {
    // Guesses are about the words as they are.
    if (lesson.guesses) return lesson;
    const { piece, mentions } = lesson;
    const swaps = mentions
      .filter(
        (own) =>
          own.type !== undefined && mentions.every((other) => other === own || sharedWords(own.span, other.span) === 0),
      )
      .filter(() => random() < SWAPPED_SHARE)
      .map(({ span, type }) => ({ span, words: oneOf(byType.get(type)!, random).words }))
      .sort((a, b) => b.span[0] - a.span[0]);
    const words = swaps.reduce(
      (all, { span: [start, end], words: fresh }) => all.toSpliced(start, end - start, ...fresh),
      piece.words,
    );
    const moved = (bound: number): number =>
      swaps.reduce(
        (at, { span: [start, end], words: fresh }) => (end <= bound ? at + fresh.length - (end - start) : at),
        bound,
      );
    return {
      ...lesson,
      piece: { words, spans: [], core: [0, words.length] },
      mentions: mentions.map((mention) => ({
        ...mention,
        span: [moved(mention.span[0]), moved(mention.span[1])] satisfies WordSpan,
      })),
    };
  };
}
