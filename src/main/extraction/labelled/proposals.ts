// The branching of triplet search decoding: the best spans, then the best labelled pairs among them.
import type { LabelSet } from "../../../shared/labelled.ts";
import type { Tensor } from "../../nn/value.ts";
import type { Piece } from "../pieces.ts";
import { sharedWords, type WordSpan } from "../word-triplet.ts";
import type { Panel } from "./experts.ts";
import { cellOf, spansOf } from "./inputs.ts";
import { crowding, mixedLogit, type Opinions, predictedLogit } from "./mixing.ts";
import type { PairScores } from "./network.ts";
import { type Typing, typingOf } from "./typing.ts";

/** Spans proposed in a piece: this many, and one more for every few words. */
const [BASE_SLOTS, WORDS_PER_SLOT] = [10, 5];
const MAX_KNOWN = 40;
const MAX_CANDIDATES = 48;
/** A triplet whose logit is below this before the verifier has spoken is not worth a look. */
const HOPELESS = -7;

export interface Mention {
  readonly span: WordSpan;
  readonly type?: string;
}

export interface LabelTask {
  readonly piece: Piece;
  readonly head?: WordSpan;
  readonly tail?: WordSpan;
  readonly known: readonly Mention[];
}

export interface Candidate extends Opinions {
  readonly head: Mention;
  readonly tail: Mention;
  /** An index into the label set. */
  readonly label: number;
  /** Added to the logit, for how well the mentions' types suit the label, and for the number of labels. */
  readonly prior: number;
}

export function logitOf({ head, tail }: LabelTask, candidate: Candidate): number {
  return mixedLogit(head && tail ? "given" : "found", candidate) + candidate.prior;
}

/** True if the two differ only in their bounds. */
export function isVariant(a: Candidate, b: Candidate): boolean {
  return a.label === b.label && sharedWords(a.head.span, b.head.span) * sharedWords(a.tail.span, b.tail.span) > 0;
}

/** The spans that any of the predictors likes best, from their mention logits. Punctuation alone is none. */
export function bestSpans(piece: Piece, row: number, logits: readonly Tensor[], count: number): WordSpan[] {
  const words = logits[0]!.shape[1]!;
  const isWord = piece.words.map((word) => /[\p{L}\p{N}]/u.test(word));
  const spans = [...spansOf(piece)].filter((span) => isWord.slice(...span).includes(true));
  const scored = spans.map((span) => {
    const cell = row * words ** 2 + cellOf(span, words);
    return { span, logit: Math.max(...logits.map(({ data }) => data[cell]!)) };
  });
  return scored
    .sort((a, b) => b.logit - a.logit)
    .slice(0, count)
    .map(({ span }) => span);
}

export function distinctSpans(spans: readonly WordSpan[]): WordSpan[] {
  return [...new Map(spans.map((span) => [span.join(), span])).values()];
}

/** The fixed head and tail come first. */
function slotsOf({ piece, head, tail, known }: LabelTask, row: number, logits: readonly Tensor[]): WordSpan[] {
  if (head && tail) return [head, tail];
  const proposed = bestSpans(piece, row, logits, BASE_SLOTS + Math.floor(piece.words.length / WORDS_PER_SLOT));
  const fixed = [head, tail].filter((span) => span !== undefined);
  return distinctSpans([...fixed, ...known.slice(0, MAX_KNOWN).map(({ span }) => span), ...proposed]);
}

type Scores = Record<keyof PairScores, Tensor> | undefined;

function candidatesOf(
  task: LabelTask,
  row: number,
  typings: readonly Typing[],
  [starter, learned]: readonly Scores[],
  panel: Panel,
  { labels }: LabelSet,
): Candidate[] {
  const kind = task.head && task.tail ? "given" : "found";
  const [, slots = 0, , rows = 0] = (starter ?? learned)![kind].shape;
  const trust = panel.trust.map((each) => (kind === "found" ? Math.min(each, panel.ceiling) : each));
  const isFixed = task.head !== undefined || task.tail !== undefined;
  const found: { candidate: Candidate; logit: number }[] = [];
  for (const [from, head] of typings.entries()) {
    for (const [to, tail] of typings.entries()) {
      if (from === to || (kind === "found" && isFixed && (task.head ? from : to) !== 0)) continue;
      if (kind === "found" && sharedWords(head.span, tail.span) > 0 && !(head.isKnown && tail.isKnown)) continue;
      for (const [label, { headTypes, tailTypes, symmetric }] of labels.entries()) {
        if (symmetric && (kind === "given" ? from > to : !isFixed && head.span[0] > tail.span[0])) continue;
        const at = (scores: Scores, a: number, b: number): number =>
          scores?.[kind].data[((row * slots + a) * slots + b) * rows + label] ?? 0;
        const read = (scores: Scores): number =>
          symmetric ? Math.max(at(scores, from, to), at(scores, to, from)) : at(scores, from, to);
        const opinions = { starter: read(starter), learned: read(learned), verdict: 0, trust: trust[label]! };
        const logit = mixedLogit(kind, opinions);
        if (!isFixed && logit < HOPELESS) continue;
        const ways = [
          [head.as(headTypes), tail.as(tailTypes)],
          ...(symmetric ? [[head.as(tailTypes), tail.as(headTypes)]] : []),
        ];
        const [first, second] = ways.reduce((a, b) => (b[0]!.fit + b[1]!.fit > a[0]!.fit + a[1]!.fit ? b : a));
        const prior = first!.fit + second!.fit + crowding(labels.length, opinions.trust);
        if (prior > -Infinity)
          found.push({ candidate: { ...opinions, head: first!, tail: second!, label, prior }, logit: logit + prior });
      }
    }
  }
  const best = found.sort((a, b) => b.logit - a.logit).slice(0, kind === "given" ? Infinity : MAX_CANDIDATES);
  return best.map(({ candidate }) => candidate);
}

/** For each task its candidates, the likeliest first, still without the verifier's verdicts. */
export async function propose(panel: Panel, labelSet: LabelSet, tasks: readonly LabelTask[]): Promise<Candidate[][]> {
  const pieces = tasks.map(({ piece }) => piece);
  const experts = [panel.starter, panel.learned];
  const readings = await Array.fromAsync(experts, (expert) => expert?.predictor.read(pieces));
  const logits = readings.flatMap((reading) => reading?.mentions ?? []);
  const slots = tasks.map((task, row) => slotsOf(task, row, logits));
  const scores = await Array.fromAsync(readings, (reading, index) => reading?.score(slots, experts[index]!.vectors));

  const [, count = 0, rows = 0] = (scores[0] ?? scores[1])!.types.shape;
  return tasks.map((task, row) => {
    const typings = slots[row]!.map((span, slot) => {
      const typeLogits = labelSet.types.map((_, type) => {
        const index = labelSet.labels.length + type;
        const [starter = 0, learned = 0] = scores.map((each) => each?.types.data[(row * count + slot) * rows + index]);
        return predictedLogit({ starter, learned, trust: panel.trust[index]! });
      });
      return typingOf(
        span,
        task.known.find((mention) => mention.span.join() === span.join()),
        labelSet.types,
        typeLogits,
      );
    });
    return candidatesOf(task, row, typings, scores, panel, labelSet);
  });
}
