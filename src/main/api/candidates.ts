import type { Candidate } from "../../shared/contract/review.ts";
import { phrasesOf } from "../../shared/edits/suggest.ts";
import { TercetError } from "../../shared/error.ts";
import { type Extraction, ROLES } from "../../shared/extraction.ts";
import { overlap, type Phrase } from "../../shared/phrase.ts";
import type { Sentence } from "../../shared/sentence.ts";
import type { Span } from "../../shared/span.ts";
import { type Triplet, wordsKey } from "../../shared/triplet.ts";

export function candidatesOf(sentence: Sentence, explored: readonly Extraction[]): Candidate[] {
  return explored.map((extraction) => {
    const { confidence, chosen, edge } = extraction;
    return { ...phrasesOf(sentence, extraction), confidence, chosen, edge };
  });
}

/** A span of the document, counted from the sentence's start. */
export function withinSentence(sentence: Sentence, [start, end]: Span): Span {
  if (start < sentence.start || end > sentence.start + sentence.text.length) {
    throw new TercetError("bad-input", "The extractor completes only triplets that lie within one sentence.");
  }
  return [start - sentence.start, end - sentence.start];
}

/** The Dice coefficient of two phrases' characters. Two without spans are alike. */
function likeness(one: Phrase | undefined, other: Phrase): number {
  const spans = one?.spans ?? [];
  const length = overlap(spans, spans) + overlap(other.spans, other.spans);
  return length === 0 ? 1 : (2 * overlap(spans, other.spans)) / length;
}

/**
 * The candidates that share words with a triplet in two of its three roles, closest first.
 * Those that the sentence has already are left out, except rejected ones, so that one can step back to the original.
 */
export function alternativesTo(sentence: Sentence, triplet: Triplet, candidates: readonly Candidate[]): Candidate[] {
  const present = new Set(sentence.triplets.filter(({ status }) => status !== "rejected").map(wordsKey));
  present.add(wordsKey(triplet));
  return candidates
    .filter((candidate) => !present.has(wordsKey(candidate)))
    .map((candidate) => ({ candidate, shares: ROLES.map((role) => likeness(triplet[role], candidate[role])) }))
    .filter(({ shares }) => shares.filter((share) => share > 0).length >= 2)
    .map(({ candidate, shares }) => ({ candidate, score: shares.reduce((a, b) => a + b) + candidate.confidence }))
    .sort((a, b) => b.score - a.score)
    .map(({ candidate }) => candidate);
}
