// The public sentences are long, well-formed and never empty of facts. Users' text is not, so some are varied.
import type { Piece } from "../../src/main/extraction/pieces.ts";
import { HEAD, lengthOf, RELATION, TAIL, type WordTriplet } from "../../src/main/extraction/word-triplet.ts";
import { oneOf, type Random } from "../../src/main/nn/random.ts";
import type { Lesson } from "../../src/main/training/lessons.ts";

const LOWER_CASE_SHARE = 0.06;
const UNPUNCTUATED_SHARE = 0.06;
const CLAUSE_SHARE = 0.3;
const FRAGMENT_SHARE = 0.05;
const MAX_FRAGMENT_WORDS = 4;

/** Training reads only the words, so the offsets are left out. */
function lessonOf(words: readonly string[], triplets: readonly WordTriplet[]): Lesson {
  const piece: Piece = { words, spans: [], core: [0, words.length] };
  return { piece, triplets };
}

function capitalised([first = "", ...rest]: readonly string[]): string[] {
  return [first.charAt(0).toUpperCase() + first.slice(1), ...rest];
}

/** A triplet whose slots follow each other, as a short sentence of its own. */
function clauseOf({ piece, triplets }: Lesson): Lesson[] {
  const found = triplets.find(
    ([relation, head, tail]) => head[1] === relation[0] && relation[1] === tail[0] && lengthOf(tail) <= 4,
  );
  if (!found || lengthOf(found[HEAD]) > 4) return [];
  const [start, end] = [found[HEAD][0], found[TAIL][1]];
  const shift = (slot: number): [number, number] => [found[slot]![0] - start, found[slot]![1] - start];
  return [
    lessonOf([...capitalised(piece.words.slice(start, end)), "."], [[shift(RELATION), shift(HEAD), shift(TAIL)]]),
  ];
}

/** A short head on its own, like a heading: it states nothing. */
function fragmentOf({ piece, triplets }: Lesson, random: Random): Lesson[] {
  const span = oneOf(triplets, random)[HEAD];
  return lengthOf(span) <= MAX_FRAGMENT_WORDS ? [lessonOf(capitalised(piece.words.slice(...span)), [])] : [];
}

export function withVariations(lessons: readonly Lesson[], random: Random): Lesson[] {
  return lessons.flatMap((lesson) => {
    if (lesson.triplets.length === 0) return [lesson];
    const extras = [
      ...(random() < CLAUSE_SHARE ? clauseOf(lesson) : []),
      ...(random() < FRAGMENT_SHARE ? fragmentOf(lesson, random) : []),
    ];
    return [lesson, ...extras].map(({ piece, triplets }) => {
      let { words } = piece;
      if (random() < LOWER_CASE_SHARE) words = words.map((word) => word.toLowerCase());
      const isUnused = triplets.flat().every((span) => span[1] < words.length);
      if (random() < UNPUNCTUATED_SHARE && words.at(-1) === "." && isUnused) words = words.slice(0, -1);
      return lessonOf(words, triplets);
    });
  });
}
