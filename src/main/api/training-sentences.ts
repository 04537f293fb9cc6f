// What people decided, as the extractors read it.
import { formerLabels, isProvisional } from "../../shared/edits/suggest.ts";
import { IMPLIED_RELATION, type TripletSpans } from "../../shared/extraction.ts";
import { isLabelledStamp } from "../../shared/extractor-in-use.ts";
import type { LabelledInput, LabelledSentence, LabelledSpans, TypedSpan } from "../../shared/labelled.ts";
import type { Phrase } from "../../shared/phrase.ts";
import type { Sentence } from "../../shared/sentence.ts";
import type { Span } from "../../shared/span.ts";
import type { TrainingSentence } from "../../shared/training.ts";
import { type Triplet, wordsKey } from "../../shared/triplet.ts";

/** A phrase's one span, counted from the sentence's start. Nothing if it has several or none, or lies elsewhere. */
export function spanIn(sentence: Sentence, { spans }: Phrase): Span | undefined {
  if (spans.length !== 1) return undefined;
  const [start, end] = [spans[0]![0] - sentence.start, spans[0]![1] - sentence.start];
  return start >= 0 && end <= sentence.text.length ? [start, end] : undefined;
}

function openSpans(sentence: Sentence, triplet: Triplet): TripletSpans | undefined {
  /** Null if the phrase is just the text that no span stands for; undefined if it cannot be expressed. */
  const spanOf = (phrase: Phrase | undefined, implied: string): Span | null | undefined =>
    phrase && (phrase.spans.length === 0 && phrase.text === implied ? null : spanIn(sentence, phrase));
  const head = spanIn(sentence, triplet.head);
  const relation = spanOf(triplet.relation, IMPLIED_RELATION);
  const tail = spanOf(triplet.tail, "");
  return head && relation !== undefined && tail !== undefined ? { head, relation, tail } : undefined;
}

function labelledSpans(sentence: Sentence, { label, ...triplet }: Triplet): LabelledSpans | undefined {
  const [head, tail] = [spanIn(sentence, triplet.head), spanIn(sentence, triplet.tail)];
  return head && tail && label !== undefined ? { head, tail, label } : undefined;
}

/** A triplet that the extractor cannot express is left out, and makes the sentence incomplete if it is accepted. */
function decisionsOf<Spans>(
  sentence: Sentence,
  keyOf: (triplet: Triplet) => string,
  express: (sentence: Sentence, triplet: Triplet) => Spans | undefined,
): TrainingSentence<Spans> {
  // A rule's open suggestion or implied phrase says nothing about what an extractor should find.
  const own = sentence.triplets.filter(
    ({ origin, status, label }) => origin !== "rule" || (status !== "suggested" && label),
  );
  const { accepted = [], rejected = [], suggested = [] } = Object.groupBy(own, ({ status }) => status);
  // What the extractor sees as one triplet can be both: the same words under two labels, or one label with two phrases.
  const right = new Map(accepted.map((triplet) => [keyOf(triplet), triplet]));
  const wrong = rejected.filter((triplet) => !right.has(keyOf(triplet)));
  const expressed = [...right.values()].flatMap((triplet) => express(sentence, triplet) ?? []);
  // Only complete sentences are measured on, which an imported one with a synthetic triplet must never be.
  const isReal = sentence.triplets.every(({ origin }) => origin !== "synthetic");
  return {
    text: sentence.text,
    group: sentence.document,
    complete: isReal && sentence.reviewed !== undefined && suggested.length === 0 && expressed.length === right.size,
    accepted: expressed,
    rejected: wrong.flatMap((triplet) => express(sentence, triplet) ?? []),
  };
}

export function trainingSentenceOf(sentence: Sentence): TrainingSentence {
  const training = decisionsOf(sentence, wordsKey, openSpans);
  // Whoever reviews labelled suggestions says that no other label applies, and not that the sentence states nothing.
  return isLabelledStamp(sentence.suggestedBy) ? { ...training, complete: false } : training;
}

/** An accepted triplet without a label may be a case of some label, so its sentence is incomplete too. */
export function labelledSentenceOf(sentence: Sentence): LabelledSentence {
  const keyOf = ({ head, tail, label }: Triplet): string => JSON.stringify([head.spans, tail.spans, label]);
  const refused = sentence.triplets.flatMap((triplet) =>
    formerLabels(triplet).map((label): Triplet => ({ ...triplet, label, status: "rejected" })),
  );
  const training = decisionsOf({ ...sentence, triplets: [...sentence.triplets, ...refused] }, keyOf, labelledSpans);
  const accepted = sentence.mentions.filter(({ status }) => status === "accepted");
  const ends = training.accepted.flatMap(({ head, tail }) => [{ span: head }, { span: tail }]);
  const bySpan = new Map([...ends, ...typedSpans(sentence, accepted)].map((end) => [end.span.join(), end]));
  return { ...training, mentions: [...bySpan.values()] };
}

/** A sentence to suggest for, with the mentions that were made, accepted or imported. */
export function inputOf(sentence: Sentence): LabelledInput {
  const known = sentence.mentions.filter((mention) => mention.status !== "rejected" && !isProvisional(mention));
  return { text: sentence.text, mentions: typedSpans(sentence, known) };
}

function typedSpans(sentence: Sentence, mentions: Sentence["mentions"]): TypedSpan[] {
  return mentions.flatMap((mention) => {
    const span = spanIn(sentence, mention);
    return span ? [{ span, type: mention.type }] : [];
  });
}
