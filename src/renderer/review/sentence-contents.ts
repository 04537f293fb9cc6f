import type { SentenceView, TermMatch } from "../../shared/contract/views.ts";
import { isProvisional } from "../../shared/edits/suggest.ts";
import type { Mention } from "../../shared/mention.ts";
import { type Phrase, spansKey } from "../../shared/phrase.ts";
import type { Span } from "../../shared/span.ts";
import type { Triplet } from "../../shared/triplet.ts";
import { hull, touches } from "./word-spans.ts";

/** The sentence and the others that its triplets reach into, in order. */
export function passagesOf(sentence: SentenceView): SentenceView["context"] {
  return [...sentence.context, sentence];
}

/** The suggestions that a fix of this triplet left behind, rejected. */
export function replacedBy(triplet: Triplet, sentence: SentenceView): Triplet[] {
  const ids = triplet.history?.map(({ suggestion }) => suggestion) ?? [];
  return sentence.triplets.filter(({ id, status }) => id !== triplet.id && status === "rejected" && ids.includes(id));
}

/** The triplets to list: not those that a fix replaced, nor, while new ones are awaited, an old extractor's. */
export function listedTriplets(sentence: SentenceView, isWaiting: boolean): Triplet[] {
  const replaced = new Set(sentence.triplets.flatMap((triplet) => replacedBy(triplet, sentence)));
  return sentence.triplets.filter((triplet) => !replaced.has(triplet) && !(isWaiting && triplet.provisional));
}

export interface ListedMention extends Phrase {
  /** What the project knows about it. A bare head or tail has nothing. */
  readonly stored?: Mention;
  /** The term list suggests it. */
  readonly term?: TermMatch;
}

export function mentionAt(sentence: SentenceView, spans: readonly Span[]): Mention | undefined {
  const key = spansKey(spans);
  return passagesOf(sentence)
    .flatMap(({ mentions }) => mentions)
    .find((mention) => mention.status !== "rejected" && spansKey(mention.spans) === key);
}

/** Every mention in a sentence, once, from left to right and outer before inner. */
export function listedMentions(
  sentence: SentenceView,
  triplets: readonly Triplet[],
  isDrafting: boolean,
): ListedMention[] {
  const byKey = new Map<string, ListedMention>();
  const add = ({ text, spans }: Phrase, known?: Pick<ListedMention, "stored" | "term">): void => {
    if (touches(sentence, spans)) byKey.set(spansKey(spans), { ...byKey.get(spansKey(spans)), text, spans, ...known });
  };
  for (const { head, tail, status } of triplets) if (status !== "rejected") [head, tail].forEach((end) => add(end));
  for (const term of sentence.termMatches) add(term, { term });
  for (const stored of sentence.mentions) {
    // The mentions that the extractor merely considered are of use only for a new triplet.
    const isWanted = isDrafting || !isProvisional(stored) || byKey.has(spansKey(stored.spans));
    if (stored.status !== "rejected" && isWanted) add(stored, { stored });
  }
  return [...byKey.values()].toSorted((a, b) => {
    const [left, right] = [hull(a.spans), hull(b.spans)];
    return left[0] - right[0] || right[1] - left[1];
  });
}
