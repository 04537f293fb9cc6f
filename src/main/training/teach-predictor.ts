import { readPieces, scoreActions } from "../extraction/predictor-network.ts";
import { ADAPTER_LAYOUTS } from "../extraction/word-features.ts";
import type { Weights } from "../nn/weights.ts";
import { type Course, type Subject, teach, type Workshop } from "./course.ts";
import { type Lesson, lessonFeeds, lessonLoss } from "./lessons.ts";

/** Trains the predictor of open extraction. */
export async function teachPredictor(
  weights: Weights,
  lessons: readonly Lesson[],
  course: Course,
  workshop: Workshop,
  onStep?: (fraction: number, loss: number) => void,
): Promise<Weights> {
  const subject: Subject<Lesson> = {
    adapters: ADAPTER_LAYOUTS.open,
    loss: (parameter, words, dropout) => lessonLoss(scoreActions(parameter, readPieces(parameter, words, dropout))),
    batch: (batch) => ({ pieces: batch.map(({ piece }) => piece), feeds: lessonFeeds(batch, workshop.random) }),
  };
  return teach(subject, weights, lessons, course, workshop, onStep);
}
