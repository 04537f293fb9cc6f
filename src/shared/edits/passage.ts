import { TercetError } from "../error.ts";
import type { Mention } from "../mention.ts";
import { extentOf, type Phrase, phraseAt, spansKey } from "../phrase.ts";
import { endOfGap, type Sentence } from "../sentence.ts";
import type { Span } from "../span.ts";
import { spansOf, type Triplet } from "../triplet.ts";

/**
 * Consecutive sentences of one document: what an edit works on. The functions here return a new passage in which
 * the sentences that did not change are the same objects.
 */
export type Passage = readonly Sentence[];

/** The index of the last sentence that starts at or before an offset, or else 0. */
export function indexAt(sentences: readonly { readonly start: number }[], offset: number): number {
  let low = 0;
  let high = sentences.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (sentences[middle]!.start <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The sentence that a triplet or mention with these spans belongs to. */
export function homeOf(passage: Passage, spans: readonly Span[]): Sentence {
  return passage[passage.length === 1 ? 0 : indexAt(passage, extentOf(spans)[1] - 1)]!;
}

export function textOf(passage: Passage): string {
  return passage.map((sentence) => sentence.text + sentence.gap).join("");
}

/** The phrase at spans that a user chose. */
export function chosenPhrase(passage: Passage, spans: readonly Span[]): Phrase {
  const { start } = passage[0]!;
  if (spans.some((span) => span[0] < start || span[1] > endOfGap(passage.at(-1)!))) {
    throw new TercetError("bad-input", "The selection lies outside the document.");
  }
  const phrase = phraseAt({ text: textOf(passage), start }, spans);
  if (!phrase.text.isWellFormed()) throw new TercetError("bad-input", "The selection cuts a character in two.");
  if (spans.length > 0 && !phrase.text.trim()) throw new TercetError("bad-input", "The selection holds no text.");
  return phrase;
}

export function withSentence(passage: Passage, sentence: Sentence, changes: Partial<Sentence>): Passage {
  return passage.with(indexAt(passage, sentence.start), { ...sentence, ...changes });
}

export function withoutTriplet(passage: Passage, id: string): Passage {
  const holder = passage.find((sentence) => sentence.triplets.some((triplet) => triplet.id === id));
  if (!holder) return passage;
  return withSentence(passage, holder, { triplets: holder.triplets.filter((triplet) => triplet.id !== id) });
}

/** Adds a triplet or replaces the one with its id, which keeps its place unless it moves to another sentence. */
export function withTriplet(passage: Passage, triplet: Triplet): Passage {
  const home = homeOf(passage, spansOf(triplet));
  const index = home.triplets.findIndex((other) => other.id === triplet.id);
  if (index >= 0) return withSentence(passage, home, { triplets: home.triplets.with(index, triplet) });
  return withSentence(withoutTriplet(passage, triplet.id), home, { triplets: [...home.triplets, triplet] });
}

export function mentionAt(passage: Passage, spans: readonly Span[]): Mention | undefined {
  const key = spansKey(spans);
  return homeOf(passage, spans).mentions.find((mention) => spansKey(mention.spans) === key);
}

export function withoutMention(passage: Passage, spans: readonly Span[]): Passage {
  const home = homeOf(passage, spans);
  const mention = mentionAt(passage, spans);
  return mention ? withSentence(passage, home, { mentions: home.mentions.filter((m) => m !== mention) }) : passage;
}

export function withMention(passage: Passage, mention: Mention): Passage {
  const home = homeOf(passage, mention.spans);
  const old = mentionAt(passage, mention.spans);
  const mentions = old ? home.mentions.map((m) => (m === old ? mention : m)) : [...home.mentions, mention];
  return withSentence(passage, home, { mentions });
}

/** Changes a sentence's triplets in turn, each as it is by then, and passes over one that an earlier change removed. */
export function changeTriplets(sentence: Sentence, change: (passage: Passage, triplet: Triplet) => Passage): Sentence {
  let passage: Passage = [sentence];
  for (const { id } of sentence.triplets) {
    const triplet = passage[0]!.triplets.find((other) => other.id === id);
    if (triplet) passage = change(passage, triplet);
  }
  return passage[0]!;
}
