// What the labelled predictor learns from, and its loss.
import { cellOf, spansOf, wordFeeds } from "../../extraction/labelled/inputs.ts";
import { scoreMentions, scorePairs } from "../../extraction/labelled/network.ts";
import type { Piece } from "../../extraction/pieces.ts";
import { sharedWords, type WordSpan } from "../../extraction/word-triplet.ts";
import { add, divide, multiply } from "../../nn/arithmetic.ts";
import { gather, largest } from "../../nn/indexing.ts";
import { logisticLoss, MASKED } from "../../nn/layers.ts";
import { addAxis, reshape } from "../../nn/layout.ts";
import type { Feeds } from "../../nn/program.ts";
import { input, type Tensor, type Value } from "../../nn/value.ts";
import type { Parameter } from "../../nn/weights.ts";

/** Puts a lesson's own mentions into the first slots, in order; the spans that the predictor likes best fill the rest. */
const FORCED = 1000;
/** The weight of a span that overlaps a mention without being one. */
const NEAR_MISS = 1;

/** Head and tail are indices of a lesson's mentions. */
export interface Link {
  readonly head: number;
  readonly tail: number;
  readonly label: string;
}

/** How far each kind of silence is a no, from 0 to 1. */
export interface Silence {
  /** A span that is none of the mentions. */
  readonly mention: number;
  /** Another label for two mentions. */
  readonly label: number;
  /** A pair of other spans, under a label that the lesson uses. */
  readonly span: number;
  /** A pair of other spans, under any other label. */
  readonly rest: number;
}

/** For a sentence that marks one pair, and says little about the rest. */
export const ONE_PAIR: Silence = { mention: 0.05, label: 1, span: 0.6, rest: 0.05 };

/** An earlier predictor's probabilities, which stand in where people have said nothing. */
export interface Guesses {
  /** In the order of `spansOf`. */
  readonly mentions: Float32Array;
  /** [mentions, mentions, labels] */
  readonly found: Float32Array;
}

export interface LabelLesson {
  readonly piece: Piece;
  /** `unsure`: the span only has a place in a wrong or guessed link. */
  readonly mentions: readonly { readonly span: WordSpan; readonly type?: string; readonly unsure?: boolean }[];
  readonly right: readonly Link[];
  readonly wrong: readonly Link[];
  /** Links that may hold, though nobody listed them. */
  readonly masked?: readonly Link[];
  readonly silence: Silence;
  /** Labels about which the lesson's silence says nothing. */
  readonly unasked?: readonly string[];
  readonly guesses?: Guesses;
  /** How much it adds to the trust in its labels, where a real sentence adds 1. */
  readonly worth?: number;
}

/** The rows of the vectors: the labels, then the types. */
export interface Rows {
  readonly labels: readonly string[];
  readonly types: readonly string[];
}

/** The mean over the lessons. `words` is [lessons, words, any] and `vectors` is [labels and types, any]. */
export function labelLoss(parameter: Parameter, words: Value, vectors: Value): Value {
  const mentions = scoreMentions(parameter, words);
  const ranked = reshape(add(mentions, input("slotBoosts", mentions.shape)), [words.shape[0]!, "cells"]);
  const pairs = input("givenPairs", [words.shape[0]!, "slots", "slots"]);
  const slots = gather(input("cellSpans", ["cells", 2]), largest(ranked, pairs));
  const { given, found, types } = scorePairs(parameter, { words, mentions, slots, vectors });
  const [targets, weights] = [input("linkTargets", found.shape), input("linkWeights", found.shape)];
  const against = (name: string, logits: Value): Value =>
    logisticLoss(logits, input(`${name}Targets`, logits.shape), input(`${name}Weights`, logits.shape));
  const total = add(
    against("mention", mentions),
    against("type", types),
    logisticLoss(found, targets, weights),
    logisticLoss(given, targets, multiply(weights, addAxis(pairs, 3))),
  );
  return divide(total, input("lessonCount", [1]));
}

function zeros(...shape: number[]): Tensor {
  return { shape, data: new Float32Array(shape.reduce((size, axis) => size * axis)) };
}

/** The parts of a batch's tensors that belong to one lesson. */
function rowOf<Name extends string>(tensors: Record<Name, Tensor>, row: number): Record<Name, Float32Array> {
  const parts = Object.entries<Tensor>(tensors).map(([name, { shape, data }]) => {
    const size = data.length / shape[0]!;
    return [name, data.subarray(row * size, (row + 1) * size)];
  });
  return Object.fromEntries(parts) as Record<Name, Float32Array>;
}

const GUESS_WEIGHT = 0.3;

/** Returns how many slots hold a span. */
function fillMentions(
  { piece, mentions, silence, guesses }: LabelLesson,
  words: number,
  {
    slotBoosts,
    mentionTargets,
    mentionWeights,
  }: Record<"slotBoosts" | "mentionTargets" | "mentionWeights", Float32Array>,
): number {
  const sure = mentions.filter(({ unsure }) => !unsure);
  let count = 0;
  slotBoosts.fill(MASKED);
  for (const span of spansOf(piece)) {
    const cell = cellOf(span, words);
    const isNear = sure.some((mention) => sharedWords(mention.span, span) > 0);
    slotBoosts[cell] = 0;
    mentionTargets[cell] = isNear ? 0 : (guesses?.mentions[count] ?? 0);
    mentionWeights[cell] = isNear ? NEAR_MISS : guesses ? GUESS_WEIGHT : silence.mention;
    count++;
  }
  for (const [slot, { span, unsure }] of mentions.entries()) {
    const cell = cellOf(span, words);
    slotBoosts[cell] = FORCED * (mentions.length - slot);
    if (!unsure) [mentionTargets[cell], mentionWeights[cell]] = [1, 1];
  }
  return count;
}

/** A lesson has at most `slots` mentions, and `words` squared is at least that many. */
export function labelFeeds(
  lessons: readonly LabelLesson[],
  { labels, types }: Rows,
  words: number,
  slots: number,
): Feeds {
  const [batch, rows] = [lessons.length, labels.length + types.length];
  const tensors = {
    slotBoosts: zeros(batch, words, words),
    mentionTargets: zeros(batch, words, words),
    mentionWeights: zeros(batch, words, words),
    typeTargets: zeros(batch, slots, rows),
    typeWeights: zeros(batch, slots, rows),
    linkTargets: zeros(batch, slots, slots, rows),
    linkWeights: zeros(batch, slots, slots, rows),
    givenPairs: zeros(batch, slots, slots),
  };

  for (const [index, lesson] of lessons.entries()) {
    const { mentions, right, wrong, masked = [], silence, unasked = [], guesses } = lesson;
    const own = rowOf(tensors, index);
    const filled = Math.min(slots, fillMentions(lesson, words, own));
    const isSure = (slot: number): boolean => slot < mentions.length && !mentions[slot]!.unsure;
    const asked = (weight: (label: string) => number): number[] =>
      labels.map((label) => (unasked.includes(label) ? 0 : weight(label)));
    const among = asked(() => silence.label);
    const elsewhere = asked((label) => (right.some((link) => link.label === label) ? silence.span : silence.rest));
    for (let head = 0; head < filled; head++) {
      for (let tail = 0; tail < filled; tail++) {
        if (head === tail) continue;
        const first = (head * slots + tail) * rows;
        const isGiven = isSure(head) && isSure(tail);
        own.givenPairs[head * slots + tail] = Number(isGiven && !guesses);
        if (guesses && Math.max(head, tail) < mentions.length) {
          const guessed = (head * mentions.length + tail) * labels.length;
          own.linkTargets.set(guesses.found.subarray(guessed, guessed + labels.length), first);
          own.linkWeights.fill(GUESS_WEIGHT, first, first + labels.length);
        } else own.linkWeights.set(isGiven ? among : elsewhere, first);
      }
    }
    const mark = (links: readonly Link[], target: number, weight: number): void => {
      for (const { head, tail, label } of links.filter((link) => labels.includes(link.label))) {
        const cell = (head * slots + tail) * rows + labels.indexOf(label);
        [own.linkTargets[cell], own.linkWeights[cell]] = [target, weight];
      }
    };
    mark(masked, 0, 0);
    mark(wrong, 0, 1);
    mark(right, 1, 1);

    for (const [slot, { type = "" }] of mentions.entries()) {
      if (!types.includes(type)) continue;
      own.typeWeights.fill(1, slot * rows + labels.length, (slot + 1) * rows);
      own.typeTargets[slot * rows + labels.length + types.indexOf(type)] = 1;
    }
  }

  const cellSpans = zeros(words ** 2, 2);
  for (let cell = 0; cell < words ** 2; cell++) {
    // A cell whose last word comes before its first is no span, and is read as one word.
    cellSpans.data.set([Math.floor(cell / words), Math.max(Math.floor(cell / words), cell % words)], 2 * cell);
  }
  return {
    ...tensors,
    ...wordFeeds(
      lessons.map(({ piece }) => piece),
      words,
    ),
    cellSpans,
    lessonCount: { shape: [1], data: Float32Array.of(batch) },
  };
}
