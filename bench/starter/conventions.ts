// Moves machine-made facts towards what CaRB's annotators write. The rules were chosen on CaRB dev.
import { keyOf, lengthOf, type WordTriplet } from "../../src/main/extraction/word-triplet.ts";
import type { Lesson } from "../../src/main/training/lessons.ts";

const PREPOSITION =
  /^(?:about|after|against|as|at|between|by|during|for|from|in|into|of|on|over|since|through|to|under|until|upon|with|within)$/;
const CLAUSE_END = /^(?:[,.;:()!?]|--|although|and|because|but|when|where|which|while|who)$/;

/** "grew up | in Lyon" becomes "grew up in | Lyon". */
function withPreposition([relation, head, tail]: WordTriplet, words: readonly string[]): WordTriplet {
  const follows = lengthOf(relation) > 0 && relation[1] === tail[0] && lengthOf(tail) > 1;
  return follows && PREPOSITION.test(words[tail[0]]!)
    ? [[relation[0], relation[1] + 1], head, [tail[0] + 1, tail[1]]]
    : [relation, head, tail];
}

/** CaRB lists a time or a place as a further argument, which its scorer joins to the tail. */
function toClauseEnd([relation, head, tail]: WordTriplet, words: readonly string[]): WordTriplet {
  if (lengthOf(tail) === 0 || tail[0] < relation[1]) return [relation, head, tail];
  const end = words.findIndex((word, at) => at >= tail[1] && (at === head[0] || CLAUSE_END.test(word)));
  return [relation, head, [tail[0], end < 0 ? words.length : end]];
}

export function inCarbStyle({ piece, triplets }: Lesson): Lesson {
  const moved = triplets.map((triplet) => toClauseEnd(withPreposition(triplet, piece.words), piece.words));
  return { piece, triplets: [...new Map(moved.map((triplet) => [keyOf(triplet), triplet])).values()] };
}
