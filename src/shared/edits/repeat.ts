import { TercetError } from "../error.ts";
import { ROLES } from "../extraction.ts";
import { fold } from "../fold.ts";
import { extentOf, type Phrase, phraseAt } from "../phrase.ts";
import type { Sentence } from "../sentence.ts";
import { spansOf, type Triplet, type TripletPhrases, wordsKey } from "../triplet.ts";
import { joinedPieces, splitFinely } from "../words.ts";
import type { Editor } from "./editor.ts";
import { changeTriplets, type Passage, withTriplet } from "./passage.ts";
import { decided, setStatus, storeRelabelled } from "./triplet-edits.ts";

/** A decision, ready to be made again in other sentences. */
export interface Repetition {
  /** A quick test on a sentence's folded text. */
  readonly mayOccurIn: (folded: string) => boolean;
  readonly applyTo: (sentence: Sentence) => Sentence;
}

function readsAs(one: Triplet, other: Triplet): boolean {
  const sameWords = ROLES.every((role) => fold(one[role]?.text ?? "") === fold(other[role]?.text ?? ""));
  // Without a phrase, only the label says what the relation is.
  return sameWords && (one.relation !== undefined || one.label === other.label);
}

/**
 * Suggestions that read as the model triplet get its status, label and attributes, and those that read as the
 * suggestion it corrected are rejected. An accepted one is added only where its whole stretch of text recurs
 * letter for letter, so "Ravi worked for Bolt" is not found in "Ravi never worked for Bolt".
 */
export function repetitionOf(source: Sentence, model: Triplet, editor: Editor): Repetition {
  const { status, label, attributes } = model;
  if (status === "suggested") throw new TercetError("bad-input", "Accept or reject this triplet first.");
  const answered = new Set(model.history?.map(({ suggestion }) => suggestion));
  const corrected = source.triplets.filter(
    (other) => other !== model && other.status === "rejected" && answered.has(other.id),
  );
  const heads = [model, ...corrected].map(({ head: { text } }) =>
    joinedPieces(text).map((span) => fold(text.slice(...span))),
  );

  function decide(passage: Passage, triplet: Triplet): Passage {
    if (triplet.status !== "suggested") return passage;
    if (!readsAs(triplet, model)) {
      return corrected.some((wrong) => readsAs(triplet, wrong))
        ? setStatus(passage, triplet, "reject", editor)
        : passage;
    }
    if (status === "rejected") return triplet.label === label ? setStatus(passage, triplet, "reject", editor) : passage;
    const changes = { status, label: label ?? triplet.label, attributes: attributes ?? triplet.attributes };
    return storeRelabelled(passage, decided(triplet, "accept", changes, editor), editor);
  }

  return {
    mayOccurIn: (folded) => heads.some((words) => words.every((word) => folded.includes(word))),
    applyTo(sentence) {
      let result = changeTriplets(sentence, decide);
      if (status === "rejected" || sentence.reviewed) return result;
      for (const phrases of recurrences(source, model, sentence)) {
        if (result.triplets.some((other) => wordsKey(other) === wordsKey(phrases))) continue;
        const triplet: Triplet = { id: editor.newId(), ...phrases, label, attributes, status, origin: "person" };
        result = withTriplet([result], decided(triplet, "add", {}, editor))[0]!;
      }
      return result;
    },
  };
}

function recurrences(source: Sentence, model: Triplet, target: Sentence): TripletPhrases[] {
  const [start, end] = extentOf(spansOf(model));
  if (start < source.start || end > source.start + source.text.length) return [];
  const stretch = source.text.slice(start - source.start, end - source.start);
  if (!target.text.includes(stretch)) return [];
  const words = splitFinely(target.text);
  const ends = new Set(words.map((word) => word[1]));
  return words
    .filter(([at]) => target.text.startsWith(stretch, at) && ends.has(at + stretch.length))
    .map(([at]) => {
      const shift = target.start + at - start;
      const moved = (phrase: Phrase): Phrase =>
        phrase.spans.length === 0
          ? phrase
          : phraseAt(
              target,
              phrase.spans.map(([from, to]) => [from + shift, to + shift]),
            );
      return { head: moved(model.head), relation: model.relation && moved(model.relation), tail: moved(model.tail) };
    });
}
