// Turns synthetic examples into lessons. They give way to a label's real triplets as those arrive.
import type { LabelledSentence } from "../../../shared/labelled.ts";
import { type Random, shuffled } from "../../nn/random.ts";
import { labelLessonsOf, type LessonRules } from "./corrections.ts";
import { type LabelLesson, ONE_PAIR } from "./lessons.ts";

/** With this many accepted triplets of its own, a label trains on half of its examples. */
const HALF_AT = 25;
const MAX_EXAMPLES = 600;
/** However many examples a label has, they earn it no more trust than this many real triplets would. */
const [WORTH_EACH, MAX_WORTH] = [0.16, 4];

export function exampleLessons(
  examples: readonly LabelledSentence[],
  real: readonly LabelledSentence[],
  rules: Omit<LessonRules, "silence">,
  random: Random,
): LabelLesson[] {
  const accepted = Map.groupBy(
    real.flatMap((sentence) => sentence.accepted),
    ({ label }) => label,
  );
  const byLabel = Map.groupBy(
    shuffled(examples, random),
    (example) => (example.accepted[0] ?? example.rejected[0])?.label,
  );
  return [...byLabel].flatMap(([label, own]) => {
    if (label === undefined) return [];
    const share = HALF_AT / (HALF_AT + (accepted.get(label)?.length ?? 0));
    const taken = own.slice(0, Math.round(share * Math.min(own.length, Math.ceil(MAX_EXAMPLES / byLabel.size))));
    const worth = Math.min(WORTH_EACH, MAX_WORTH / taken.length);
    return taken.flatMap((example) =>
      labelLessonsOf(example, { ...rules, silence: ONE_PAIR }).map((lesson) => ({ ...lesson, worth })),
    );
  });
}
