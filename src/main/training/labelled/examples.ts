// Turns synthetic examples into lessons. They give way to a label's real triplets as those arrive.
import type { LabelledSentence, LabelledSpans } from "../../../shared/labelled.ts";
import type { Span } from "../../../shared/span.ts";
import { oneOf, type Random, shuffled } from "../../nn/random.ts";
import { labelLessonsOf, type LessonRules } from "./corrections.ts";
import { type LabelLesson, ONE_PAIR } from "./lessons.ts";

/** With this many accepted triplets of its own, a label trains on half of its examples. */
const HALF_AT = 25;
const MAX_EXAMPLES = 400;
/** However many examples a label has, they earn it too little trust to silence the starter. */
const [WORTH_EACH, MAX_WORTH] = [0.1, 2.4];
const JOINTS = [", and ", "; ", ", while "];

function labelOf({ accepted, rejected }: LabelledSentence): string | undefined {
  return (accepted[0] ?? rejected[0])?.label;
}

/** An example names little but its own pair, where a real sentence offers a choice. Two as one sentence do too. */
function joined(first: LabelledSentence, second: LabelledSentence, random: Random): LabelledSentence {
  const joint = oneOf(JOINTS, random);
  const lead = first.text.replace(/\.$/, "") + joint;
  const move = ([start, end]: Span): Span => [lead.length + start, lead.length + end];
  const moved = ({ head, tail, label }: LabelledSpans): LabelledSpans => ({
    head: move(head),
    tail: move(tail),
    label,
  });
  return {
    ...first,
    text: lead + second.text,
    accepted: [...first.accepted, ...second.accepted.map(moved)],
    rejected: [...first.rejected, ...second.rejected.map(moved)],
    mentions: [],
  };
}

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
  const byLabel = Map.groupBy(shuffled(examples, random), labelOf);
  const taken = Array.from(byLabel, ([label = "", own]) => {
    const share = HALF_AT / (HALF_AT + (accepted.get(label)?.length ?? 0));
    return own.slice(0, Math.round(share * Math.min(own.length, Math.ceil(MAX_EXAMPLES / byLabel.size))));
  });
  const lessonsOf = (sentence: LabelledSentence, worth: number): LabelLesson[] =>
    labelLessonsOf(sentence, { ...rules, silence: ONE_PAIR }).map((lesson) => ({ ...lesson, worth }));
  return taken.flatMap((own) => {
    const others = taken.filter((each) => each !== own).flat();
    return own.flatMap((example) => [
      ...lessonsOf(example, Math.min(WORTH_EACH, MAX_WORTH / own.length)),
      ...lessonsOf(joined(example, oneOf(others.length > 0 ? others : own, random), random), 0),
    ]);
  });
}
