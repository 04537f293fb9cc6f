// Trains the verifier on true claims, and on false ones that differ in label, direction or one mention.
import { type Question, questionFeeds, verdictGraph } from "../../src/main/extraction/labelled/verifier.ts";
import { claimOf } from "../../src/main/extraction/labelled/wording.ts";
import type { Piece } from "../../src/main/extraction/pieces.ts";
import { sharedWords, type WordSpan } from "../../src/main/extraction/word-triplet.ts";
import { logisticLoss } from "../../src/main/nn/layers.ts";
import { oneOf, type Random, shuffled } from "../../src/main/nn/random.ts";
import { train } from "../../src/main/nn/trainer.ts";
import { input } from "../../src/main/nn/value.ts";
import type { Weights } from "../../src/main/nn/weights.ts";
import { batchesOf, type Workshop } from "../../src/main/training/course.ts";
import type { LabelLesson, Link } from "../../src/main/training/labelled/lessons.ts";
import type { Syllabus } from "./syllabus.ts";

const COURSE = { epochs: 1, batchWords: 600 };
const [RATE, DECAY] = [1e-3, 0.05];
const [TRUE_CLAIMS, CLAIMS] = [2, 4];

interface Quiz extends Question {
  /** All the words of the row, by which it is batched. */
  readonly piece: Piece;
  readonly answers: readonly boolean[];
}

/** Runs of capitalised words: a FewRel sentence names more things than the two that are marked. */
function namesIn({ words }: Piece): WordSpan[] {
  const isName = words.map((word, at) => at > 0 && /^\p{Lu}/u.test(word));
  return isName.flatMap((is, start): WordSpan[] =>
    is && !isName[start - 1] ? [[start, [...isName, false].indexOf(false, start)]] : [],
  );
}

/** Labels that share a head or a tail with a link anywhere in the data are the ones that are easy to confuse with it. */
function confusions(lessons: readonly LabelLesson[], random: Random): (lesson: LabelLesson, link: Link) => string {
  const textOf = ({ piece, mentions }: LabelLesson, slot: number): string =>
    piece.words.slice(...mentions[slot]!.span).join(" ");
  const byMention = new Map<string, Set<string>>();
  for (const lesson of lessons) {
    for (const { head, tail, label } of lesson.right) {
      for (const slot of [head, tail]) byMention.getOrInsert(textOf(lesson, slot), new Set()).add(label);
    }
  }
  const neighbours = new Map<string, Set<string>>();
  for (const labels of byMention.values()) {
    if (labels.size <= 4)
      for (const label of labels) neighbours.set(label, labels.union(neighbours.get(label) ?? new Set()));
  }
  const all = [...new Set(lessons.flatMap(({ right }) => right.map(({ label }) => label)))];
  return (lesson, { tail, label }) => {
    const near = random() < 0.5 ? byMention.get(textOf(lesson, tail)) : neighbours.get(label);
    return oneOf(near && near.size > 1 && random() < 0.6 ? [...near] : all, random);
  };
}

function quizOf(
  lesson: LabelLesson,
  confusable: (lesson: LabelLesson, link: Link) => string,
  syllabus: Syllabus,
  random: Random,
): Quiz[] {
  const { piece, mentions, right, wrong, masked = [] } = lesson;
  const marked = mentions.map(({ span }) => span);
  const spans = [...marked, ...namesIn(piece).filter((name) => marked.every((span) => sharedWords(span, name) === 0))];
  if (marked.length < 2) return [];
  const slots = [...spans.keys()];
  const wordsOf = (slot: number): readonly string[] => piece.words.slice(...spans[slot]!);
  const keyOf = ({ head, tail, label }: Link): string => [wordsOf(head), label, wordsOf(tail)].join("\n");

  const falsify = (): Link => {
    const [head = 0, tail = 1] = shuffled([...marked.keys()], random);
    const link = right.length > 0 ? oneOf(right, random) : { head, tail, label: "" };
    const [draw, swapped] = [random(), { ...link, head: link.tail, tail: link.head }];
    if (link.label === "" || draw < 0.45) return { ...link, label: confusable(lesson, link) };
    if (draw < 0.55) return { ...swapped, label: confusable(lesson, link) };
    return draw < 0.72 ? swapped : { ...link, [draw < 0.86 ? "head" : "tail"]: oneOf(slots, random) };
  };
  const possible = new Set([...right, ...masked].map(keyOf));
  const falsehoods = [...wrong, ...Array.from({ length: 2 * CLAIMS }, falsify)].filter(
    (link) => link.head !== link.tail && !possible.has(keyOf(link)),
  );
  const truths = shuffled(right, random).slice(0, TRUE_CLAIMS);
  const distinct = new Map(falsehoods.map((link) => [keyOf(link), link]));
  const links = [...truths, ...distinct.values()].slice(0, truths.length > 0 ? CLAIMS : CLAIMS / 2);
  const claims = links.map(({ head, tail, label }) => claimOf(syllabus.wordingOf(label), wordsOf(head), wordsOf(tail)));
  const row = { ...piece, words: [...piece.words, ...claims.flat()] };
  return links.length > 0
    ? [{ words: piece.words, claims, piece: row, answers: links.map((_, at) => at < truths.length) }]
    : [];
}

export async function teachVerifier(
  start: Weights,
  syllabus: Syllabus,
  epochs: number,
  { features: { encoder }, runtime, random }: Workshop,
  onStep: (fraction: number, loss: number) => void,
): Promise<Weights> {
  const lessons = syllabus.draw(epochs);
  const confusable = confusions(lessons, random);
  const batches = batchesOf(
    lessons.flatMap((lesson) => quizOf(lesson, confusable, syllabus, random)),
    COURSE,
    random,
  );
  return train({
    weights: start,
    runtime,
    random,
    steps: batches.length,
    rate: RATE,
    decay: DECAY,
    folder: encoder.folder,
    loss: (parameter) =>
      logisticLoss(verdictGraph(encoder, parameter), input("answers", ["claims", 1]), input("share", [1])),
    batch(step) {
      const answers = Float32Array.from(
        batches[step]!.flatMap((quiz) => quiz.answers),
        Number,
      );
      return {
        ...questionFeeds(encoder, batches[step]!),
        answers: { shape: [answers.length, 1], data: answers },
        share: { shape: [1], data: Float32Array.of(1 / answers.length) },
      };
    },
    onStep: (step, loss) => onStep(step / batches.length, loss),
  });
}
