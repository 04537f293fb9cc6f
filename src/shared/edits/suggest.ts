import { type Extraction, IMPLIED_RELATION, type TripletSpans } from "../extraction.ts";
import { type Phrase, phraseAt } from "../phrase.ts";
import type { Sentence } from "../sentence.ts";
import type { Span } from "../span.ts";
import { type Triplet, type TripletPhrases, wordsKey } from "../triplet.ts";

/** The words that the extractor points at, with offsets in the document. */
export function phrasesOf(sentence: Sentence, { head, relation, tail }: TripletSpans): Required<TripletPhrases> {
  const phrase = (span: Span | null): Phrase =>
    phraseAt(sentence, span ? [[sentence.start + span[0], sentence.start + span[1]]] : []);
  return {
    head: phrase(head),
    relation: relation ? phrase(relation) : { text: IMPLIED_RELATION, spans: [] },
    tail: phrase(tail),
  };
}

/** Whether this extractor has yet to make its suggestions for the sentence. A reviewed one gets none. */
export function isPending(
  sentence: { readonly reviewed?: unknown; readonly suggestedBy?: string },
  extractor: string,
): boolean {
  return !sentence.reviewed && sentence.suggestedBy !== extractor;
}

/**
 * Replaces a sentence's provisional suggestions. Everything else stays, and its words are not suggested again,
 * so a rejected triplet never comes back. A suggestion that is made again keeps its id.
 */
export function withSuggestions(
  sentence: Sentence,
  extractions: readonly Extraction[],
  extractor: string,
  newId: () => string,
): Sentence {
  const triplets = sentence.triplets.filter((triplet) => !triplet.provisional);
  const taken = new Set(triplets.map(wordsKey));
  const ids = new Map(sentence.triplets.map((triplet) => [wordsKey(triplet), triplet.id]));
  for (const extraction of extractions) {
    const phrases = phrasesOf(sentence, extraction);
    const key = wordsKey(phrases);
    if (taken.has(key)) continue;
    taken.add(key);
    const suggestion: Triplet = {
      id: ids.get(key) ?? newId(),
      ...phrases,
      status: "suggested",
      origin: "model",
      confidence: Number(extraction.confidence.toFixed(4)),
      extractor,
      provisional: true,
    };
    triplets.push(suggestion);
  }
  return { ...sentence, triplets, suggestedBy: extractor };
}
