// What the predictor is taught about a piece, as steps to take and a loss.
import type { Piece } from "../extraction/pieces.ts";
import { pieceFeeds, type Step, stepFeeds, STOP, toAction } from "../extraction/predictor-inputs.ts";
import { paddedWords } from "../extraction/word-features.ts";
import {
  byPosition,
  type Draft,
  EMPTY_DRAFT,
  HEAD,
  lengthOf,
  TAIL,
  type WordTriplet,
} from "../extraction/word-triplet.ts";
import { logSoftmax } from "../nn/activations.ts";
import { add, exp, log, multiply, scale, subtract, sum } from "../nn/arithmetic.ts";
import { gather, pick } from "../nn/indexing.ts";
import type { Feeds } from "../nn/program.ts";
import { oneOf, type Random } from "../nn/random.ts";
import { input, scalar, type Value } from "../nn/value.ts";

/** How much a guess counts beside a decision. Guesses guard against forgetting, and must not outvote corrections. */
const GUESS_WEIGHT = 0.1;
/** The share of lessons that also practise completing a triplet from its head, its tail or both. */
const COMPLETION_SHARE = 0.5;
const GIVEN_SLOTS: readonly (readonly number[])[] = [[HEAD], [HEAD, TAIL], [HEAD, TAIL], [TAIL]];

export interface Lesson {
  readonly piece: Piece;
  readonly triplets: readonly WordTriplet[];
  /**
   * Present if `triplets` may not be all: what the starter would add to them. The predictor is held
   * loosely to these, so that a triplet nobody has looked at is never a negative.
   */
  readonly guesses?: readonly WordTriplet[];
  readonly rejected?: readonly WordTriplet[];
}

type Target = Step & { readonly action: number; readonly weight: number };

export function lessonFeeds(lessons: readonly Lesson[], random: Random): Feeds {
  const pieces = lessons.map(({ piece }) => piece);
  const positions = paddedWords(pieces);
  const targets: Target[] = [];
  // Three targets per rejected triplet. The first entry has no weight, and keeps the tensor from being empty.
  const rejectedSteps = [0, 0, 0];

  for (const [piece, { triplets, guesses, rejected = [] }] of lessons.entries()) {
    const spell = (
      triplet: WordTriplet,
      earlier: readonly WordTriplet[],
      weight: number,
      start: Draft = EMPTY_DRAFT,
    ): void => {
      for (let draft = start, slot; (slot = draft.indexOf(undefined)) >= 0; draft = draft.with(slot, triplet[slot])) {
        targets.push({ piece, earlier, draft, weight, action: toAction(triplet[slot]!, positions) });
      }
    };
    const ordered = [...triplets, ...(guesses ?? [])].toSorted(byPosition);
    const weightOf = (triplet: WordTriplet): number => (triplets.includes(triplet) ? 1 : GUESS_WEIGHT);
    for (const [index, triplet] of ordered.entries()) spell(triplet, ordered.slice(0, index), weightOf(triplet));
    targets.push({ piece, earlier: ordered, draft: EMPTY_DRAFT, weight: guesses ? GUESS_WEIGHT : 1, action: STOP });

    for (const triplet of rejected) {
      rejectedSteps.push(targets.length, targets.length + 1, targets.length + 2);
      spell(
        triplet,
        ordered.filter((other) => byPosition(other, triplet) < 0),
        0,
      );
    }
    if (ordered.length > 0 && random() < COMPLETION_SHARE) {
      const triplet = oneOf(ordered, random);
      const given = lengthOf(triplet[TAIL]) > 0 ? oneOf(GIVEN_SLOTS, random) : [HEAD];
      spell(
        triplet,
        [],
        weightOf(triplet),
        triplet.map((span, slot) => (given.includes(slot) ? span : undefined)),
      );
    }
  }

  const [shape, rejections] = [[targets.length, 1], rejectedSteps.length / 3];
  return {
    ...pieceFeeds(pieces),
    ...stepFeeds(targets, positions),
    actions: { shape, data: Int32Array.from(targets, ({ action }) => action) },
    stepWeights: { shape, data: Float32Array.from(targets, ({ weight }) => weight / targets.length) },
    rejectedSteps: { shape: [rejections, 3], data: Int32Array.from(rejectedSteps) },
    rejectedWeights: { shape: [rejections, 1, 1], data: new Float32Array(rejections).fill(1 / targets.length, 1) },
  };
}

/** Cross-entropy on the steps to take, and -log(1 - p) on each rejected triplet as a whole, whose parts may be right. */
export function lessonLoss(logits: Value): Value {
  const taken = pick(logSoftmax(logits), input("actions", ["steps", 1], "int32"));
  const rejected = exp(sum(gather(taken, input("rejectedSteps", ["rejections", 3], "int32")), [1]));
  const avoided = log(subtract(scalar(1.001), rejected));
  const weighted = (x: Value, name: string): Value => sum(multiply(x, input(name, x.shape)));
  return scale(add(weighted(taken, "stepWeights"), weighted(avoided, "rejectedWeights")), -1);
}
