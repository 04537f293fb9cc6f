import type { Candidate } from "../../shared/contract/review.ts";
import { type Explored, type Statement, statementKey, statementOf } from "../../shared/edits/suggest.ts";
import { TercetError } from "../../shared/error.ts";
import type { ExtractionInput } from "../../shared/extraction.ts";
import type { LabelledSpans } from "../../shared/labelled.ts";
import { overlap, type Phrase } from "../../shared/phrase.ts";
import type { JobOptions } from "../../shared/progress.ts";
import type { Sentence } from "../../shared/sentence.ts";
import type { Span } from "../../shared/span.ts";
import type { Triplet } from "../../shared/triplet.ts";
import type { Suggester } from "./suggester.ts";
import { inputOf } from "./training-sentences.ts";

type Fixed = NonNullable<ExtractionInput["fixed"]>;

export function candidatesOf(sentence: Sentence, explored: readonly Explored[]): Candidate[] {
  return explored.map((extraction) => {
    const { confidence, chosen, edge } = extraction;
    return { ...statementOf(sentence, extraction), confidence, chosen, edge };
  });
}

/** Whether a labelled triplet has a given pair the other way round. */
export function isSwapped(found: LabelledSpans, { head, tail }: Fixed): boolean {
  if (!head || !tail) return false;
  const distance = (one: Span, other: Span): number => Math.abs(one[0] - other[0]) + Math.abs(one[1] - other[1]);
  return (
    distance(found.head, tail) + distance(found.tail, head) < distance(found.head, head) + distance(found.tail, tail)
  );
}

/**
 * The triplets with a given head and tail, best first. With neither given, they are those that the search explored and
 * the sentence does not have.
 */
export async function completions(
  suggester: Suggester,
  sentence: Sentence,
  given: Fixed,
  options: JobOptions,
): Promise<Candidate[]> {
  const [head, tail] = [given.head, given.tail].map((span) => span && withinSentence(sentence, span));
  const fixed = (head ?? tail) && { head, tail };
  const [explored] = await suggester.explore([{ ...inputOf(sentence), fixed }], options);
  if (fixed)
    return candidatesOf(
      sentence,
      explored!.map((found) => withFixed(found, fixed)),
    );
  const present = new Set(sentence.triplets.map(statementKey));
  return candidatesOf(sentence, explored!).filter((candidate) => !present.has(statementKey(candidate)));
}

/** Puts the given spans back: the search keeps to whole words, while the user's spans may not. */
function withFixed(found: Explored, fixed: Fixed): Explored {
  const [head, tail] =
    "label" in found && isSwapped(found, fixed) ? [fixed.tail, fixed.head] : [fixed.head, fixed.tail];
  return { ...found, ...(head && { head }), ...(tail && { tail }) };
}

/** A span of the document, counted from the sentence's start. */
function withinSentence(sentence: Sentence, [start, end]: Span): Span {
  if (start < sentence.start || end > sentence.start + sentence.text.length) {
    throw new TercetError("bad-input", "The extractor completes only triplets that lie within one sentence.");
  }
  return [start - sentence.start, end - sentence.start];
}

/** The Dice coefficient of two phrases' characters. Two without spans are alike. */
function likeness({ spans: one }: Phrase, { spans: other }: Phrase): number {
  const length = overlap(one, one) + overlap(other, other);
  return length === 0 ? 1 : (2 * overlap(one, other)) / length;
}

/** How alike two triplets are in head, relation and tail. Labelled ones are compared in the direction that fits best. */
function likenesses(triplet: Statement, candidate: Statement): number[] {
  const ends = (head: Phrase, tail: Phrase): number[] => [likeness(triplet.head, head), likeness(triplet.tail, tail)];
  const forwards = ends(candidate.head, candidate.tail);
  if (triplet.relation && candidate.relation) return [...forwards, likeness(triplet.relation, candidate.relation)];
  const backwards = ends(candidate.tail, candidate.head);
  return backwards.includes(0) ? [...forwards, Number(triplet.label === candidate.label)] : [...backwards, 0];
}

/**
 * The candidates that agree with a triplet in two of its three roles, closest first.
 * Those that the sentence has already are left out, except rejected ones, so that one can step back to the original.
 */
export function alternativesTo(sentence: Sentence, triplet: Triplet, candidates: readonly Candidate[]): Candidate[] {
  const present = new Set(sentence.triplets.filter(({ status }) => status !== "rejected").map(statementKey));
  present.add(statementKey(triplet));
  return candidates
    .filter((candidate) => !present.has(statementKey(candidate)))
    .map((candidate) => ({ candidate, shares: likenesses(triplet, candidate) }))
    .filter(({ shares }) => shares.filter((share) => share > 0).length >= 2)
    .map(({ candidate, shares }) => ({ candidate, score: shares.reduce((a, b) => a + b) + candidate.confidence }))
    .sort((a, b) => b.score - a.score)
    .map(({ candidate }) => candidate);
}
