// Turns people's decisions into lessons for the predictor.
import { ROLES, type TripletSpans } from "../../shared/extraction.ts";
import type { TrainingSentence } from "../../shared/training.ts";
import { choose, emptySelection, openRules } from "../extraction/candidates.ts";
import { type Extractor, withPools } from "../extraction/extractor.ts";
import { type Piece, splitPieces, toWords } from "../extraction/pieces.ts";
import { searchSets } from "../extraction/set-search.ts";
import { keyOf, similarity, type WordTriplet } from "../extraction/word-triplet.ts";
import type { Lesson } from "./lessons.ts";
import { chosenTriplets } from "./rehearsal.ts";

/** Guesses count for little, so a small search will do. */
const GUESS_PLAYS = 8;
/** Triplets that are at least this similar state the same fact. */
const SAME_FACT = 0.7;

function touches({ spans }: Piece, triplet: TripletSpans): boolean {
  return ROLES.map((role) => triplet[role]).some(
    (span) => span && span[0] < spans.at(-1)![1] && span[1] > spans[0]![0],
  );
}

function distinct(piece: Piece, triplets: readonly TripletSpans[]): Map<string, WordTriplet> {
  const expressed = triplets.map((triplet) => toWords(piece, triplet)).filter((triplet) => triplet !== undefined);
  return new Map(expressed.map((triplet) => [keyOf(triplet), triplet]));
}

/**
 * One lesson per piece, with empty guesses where it is not complete. A triplet that no action can
 * express, since it splits a word or leaves the piece, is masked: its piece counts as not complete.
 */
export function lessonsOf({ text, complete, accepted, rejected }: TrainingSentence): Lesson[] {
  return splitPieces(text).map((piece) => {
    const triplets = distinct(piece, accepted);
    const isWhole = complete && accepted.every((triplet) => !touches(piece, triplet) || toWords(piece, triplet));
    const refused = [...distinct(piece, rejected)].flatMap(([key, triplet]) => (triplets.has(key) ? [] : [triplet]));
    return { piece, triplets: [...triplets.values()], rejected: refused, ...(!isWhole && { guesses: [] }) };
  });
}

/** Fills in the guesses, by a search that starts from the accepted triplets and may not choose a rejected one. */
export async function withGuesses(extractor: Extractor, lessons: readonly Lesson[]): Promise<Lesson[]> {
  const tasks = lessons.map((lesson) => ({ ...lesson, given: lesson.triplets, banned: lesson.rejected }));
  const guesses = await withPools(extractor, tasks, GUESS_PLAYS, async (pools, batch) => {
    const starts = pools.map((pool, index) => batch[index]!.given.keys().reduce(choose, emptySelection(pool)));
    return (await searchSets(starts, openRules(extractor.simulator.gains, extractor.simulator.cost))).map(
      chosenTriplets,
    );
  });
  return lessons.map((lesson, index) => ({ ...lesson, guesses: guesses[index]! }));
}

/**
 * Keeps the facts that the lessons guess, but with the bounds that a corrected extractor gives them.
 * The starter's own bounds would teach the very convention that the corrections undo.
 */
export async function withBoundsOf(corrected: Extractor, lessons: readonly Lesson[]): Promise<Lesson[]> {
  const updated = await withGuesses(corrected, lessons);
  return lessons.map((lesson, index) => {
    const unused = new Set(updated[index]!.guesses);
    const guesses = lesson.guesses!.map((guess) => {
      const [nearest] = [...unused].toSorted((a, b) => similarity(guess, b) - similarity(guess, a));
      return nearest && similarity(guess, nearest) >= SAME_FACT && unused.delete(nearest) ? nearest : guess;
    });
    return { ...lesson, guesses };
  });
}
