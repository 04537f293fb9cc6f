// Turns what people decided about a sentence into lessons.
import type { LabelledSentence, LabelledSpans } from "../../../shared/labelled.ts";
import type { Span } from "../../../shared/span.ts";
import { sigmoidOf } from "../../extraction/calibration.ts";
import type { Expert } from "../../extraction/labelled/experts.ts";
import { cellOf, spansOf } from "../../extraction/labelled/inputs.ts";
import { bestSpans, distinctSpans } from "../../extraction/labelled/proposals.ts";
import { batchesByLength, offsetsOf, type Piece, splitPieces, wordsUnder } from "../../extraction/pieces.ts";
import { lengthOf, type WordSpan } from "../../extraction/word-triplet.ts";
import type { LabelLesson, Link, Silence } from "./lessons.ts";

const BATCH_WORDS = 512;

export interface LessonRules {
  readonly silence: Silence;
  readonly maxMentions: number;
  readonly isSymmetric: (label: string) => boolean;
}

type Decided = Pick<LabelledSentence, "text" | "accepted" | "rejected" | "mentions"> & {
  readonly masked?: readonly LabelledSpans[];
};

function lessonOn(
  piece: Piece,
  sentence: Decided,
  { silence, maxMentions, isSymmetric }: LessonRules,
): LabelLesson | undefined {
  const [start, end] = offsetsOf(piece, [0, piece.words.length]);
  const inWords = (span: Span): WordSpan => wordsUnder(piece.spans, span);
  const isInside = (span: Span): boolean => span[0] >= start && span[1] <= end && lengthOf(inWords(span)) > 0;
  const inside = (triplets: readonly LabelledSpans[] = []): LabelledSpans[] =>
    triplets.filter(({ head, tail }) => isInside(head) && isInside(tail));
  const endsOf = (triplets: readonly LabelledSpans[]): WordSpan[] =>
    inside(triplets).flatMap(({ head, tail }) => [head, tail].map(inWords));

  const named = sentence.mentions.filter(({ span }) => isInside(span));
  const types = new Map(named.map(({ span, type }) => [inWords(span).join(), type]));
  const linked = distinctSpans(endsOf(sentence.accepted));
  // A right triplet without a slot would be taught as wrong.
  if (linked.length > maxMentions) return undefined;
  const spans = distinctSpans([
    ...linked,
    ...endsOf(sentence.rejected),
    ...named.map(({ span }) => inWords(span)),
  ]).slice(0, maxMentions);
  const slots = new Map(spans.map((span, slot) => [span.join(), slot]));

  const linksOf = (triplets?: readonly LabelledSpans[]): Link[] =>
    inside(triplets).flatMap((triplet) => {
      const [head, tail] = [triplet.head, triplet.tail].map((span) => slots.get(inWords(span).join()));
      if (head === undefined || tail === undefined || head === tail) return [];
      const link = { head, tail, label: triplet.label };
      return isSymmetric(link.label) ? [link, { ...link, head: tail, tail: head }] : [link];
    });
  return {
    piece,
    mentions: spans.map((span, slot) => ({
      span,
      type: types.get(span.join()),
      unsure: slot >= linked.length && !types.has(span.join()),
    })),
    right: linksOf(sentence.accepted),
    wrong: linksOf(sentence.rejected),
    masked: linksOf(sentence.masked),
    silence,
  };
}

/** A span that splits a word is taught as the words that it touches. */
export function labelLessonsOf(sentence: Decided, rules: LessonRules): LabelLesson[] {
  return splitPieces(sentence.text).flatMap((piece) => lessonOn(piece, sentence, rules) ?? []);
}

/** Fills each lesson's slots with the expert's best spans, and adds its guesses about all that is undecided. */
export async function withGuesses(
  { predictor, vectors }: Expert,
  lessons: readonly LabelLesson[],
  labels: number,
  slots: number,
): Promise<LabelLesson[]> {
  const guessed: LabelLesson[] = [];
  for (const batch of batchesByLength(lessons, ({ piece }) => piece, BATCH_WORDS)) {
    const reading = await predictor.read(batch.map(({ piece }) => piece));
    const spans = batch.map(({ piece, mentions }, row) =>
      distinctSpans([...mentions.map(({ span }) => span), ...bestSpans(piece, row, [reading.mentions], slots)]).slice(
        0,
        Math.max(slots, mentions.length),
      ),
    );
    const {
      shape: [, count = 0, , rows = 0],
      data,
    } = (await reading.score(spans, vectors)).found;
    const words = reading.mentions.shape[1]!;
    for (const [row, lesson] of batch.entries()) {
      const own = spans[row]!;
      const found = own.flatMap((_head, head) =>
        own.flatMap((_tail, tail) => {
          const first = ((row * count + head) * count + tail) * rows;
          return [...data.subarray(first, first + labels)];
        }),
      );
      const mentions = Float32Array.from(
        spansOf(lesson.piece),
        (span) => reading.mentions.data[row * words ** 2 + cellOf(span, words)]!,
      );
      guessed.push({
        ...lesson,
        mentions: own.map((span, slot) => lesson.mentions[slot] ?? { span, unsure: true }),
        guesses: { mentions: mentions.map(sigmoidOf), found: Float32Array.from(found, sigmoidOf) },
      });
    }
  }
  return guessed;
}
