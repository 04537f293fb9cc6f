import type { LabelledExtraction, LabelledInput, LabelSet } from "../../../shared/labelled.ts";
import type { Span } from "../../../shared/span.ts";
import { sigmoidOf } from "../calibration.ts";
import { batchesByLength, offsetsOf, pieceToComplete, splitPieces, wordsUnder } from "../pieces.ts";
import { byRank, searchSets, type SetState } from "../set-search.ts";
import { lengthOf, sharedWords, type WordSpan } from "../word-triplet.ts";
import { type LabelledExtractor, panelFor, thresholdOf } from "./experts.ts";
import { withExplanations } from "./explained.ts";
import { type Candidate, isVariant, type LabelTask, logitOf, propose } from "./proposals.ts";
import { withVerdicts } from "./second-opinion.ts";

const BATCH_WORDS = 512;
const MAX_ALTERNATIVES = 12;
/** Two mentions can have two labels, but more often one of them is a mistake. */
const RIVAL_LABELS = 0.5;
const RIVAL_MENTIONS = 0.9;

interface Task extends LabelTask {
  readonly sentence: number;
  /** The offsets of spans that were given, which stay as they are even if they split a word. */
  readonly given: ReadonlyMap<string, Span>;
}

function tasksOf({ text, fixed, mentions = [] }: LabelledInput, sentence: number): Task[] {
  const around = [fixed?.head, fixed?.tail].filter((span) => span !== undefined);
  return (around.length > 0 ? [pieceToComplete(text, around)] : splitPieces(text)).map((piece) => {
    const inWords = (span: Span): WordSpan => wordsUnder(piece.spans, span);
    const [start, end] = offsetsOf(piece, [0, piece.words.length]);
    const inside = mentions.filter(({ span }) => span[0] < end && span[1] > start && lengthOf(inWords(span)) > 0);
    return {
      sentence,
      piece,
      head: fixed?.head && inWords(fixed.head),
      tail: fixed?.tail && inWords(fixed.tail),
      known: inside.map(({ span, type }) => ({ span: inWords(span), type })),
      given: new Map([...inside.map(({ span }) => span), ...around].map((span) => [inWords(span).join(), span])),
    };
  });
}

/** How far choosing one candidate rules out the other, from 0 to 1. */
function conflict(a: Candidate, b: Candidate): number {
  const overlaps = (head: WordSpan, tail: WordSpan): boolean =>
    sharedWords(a.head.span, head) * sharedWords(a.tail.span, tail) > 0;
  const isReversed = overlaps(b.tail.span, b.head.span);
  if (isVariant(a, b) || (isReversed && a.label === b.label)) return 1;
  return overlaps(b.head.span, b.tail.span) ? RIVAL_LABELS : 0;
}

interface Selection extends SetState {
  /** What each candidate would still add. */
  readonly gains: Float32Array;
}

/**
 * The starter often lets a mention's relation spill over to its neighbours. So a triplet loses part of its distance from
 * the best one with the same label and the same head or tail. The items of a list score alike, and lose nothing.
 */
function confidencesOf(task: LabelTask, candidates: readonly Candidate[]): Float32Array {
  const logits = candidates.map((candidate) => logitOf(task, candidate));
  return Float32Array.from(candidates, (own, index) => {
    const shares = (other: Candidate, role: "head" | "tail"): boolean =>
      sharedWords(own[role].span, other[role].span) > 0;
    const rivals = logits.filter(
      (_, at) =>
        candidates[at]!.label === own.label && shares(candidates[at]!, "head") !== shares(candidates[at]!, "tail"),
    );
    const distance = Math.max(logits[index]!, ...rivals) - logits[index]!;
    return sigmoidOf(logits[index]! - RIVAL_MENTIONS * (1 - own.trust) * distance);
  });
}

function startOf(task: LabelTask, candidates: readonly Candidate[]): Selection {
  const gains = confidencesOf(task, candidates);
  const similarities = candidates.map((a) => new Float32Array(candidates.map((b) => conflict(a, b))));
  return {
    pool: { candidates: Array.from(gains, (frequency) => ({ frequency })), similarities },
    open: [...gains.keys()],
    gains,
  };
}

function choose({ pool, open, gains }: Selection, candidate: number): Selection {
  const left = gains.map((gain, other) => gain * (1 - pool.similarities[candidate]![other]!));
  return { pool, open: open.filter((other) => other !== candidate), gains: left };
}

/** For each sentence: the chosen triplets, then the alternatives, each by falling confidence. */
export async function extractLabelled(
  extractor: LabelledExtractor,
  labelSet: LabelSet,
  sentences: readonly LabelledInput[],
  threshold = thresholdOf(extractor.learned?.predictor.weights),
): Promise<LabelledExtraction[][]> {
  const results = sentences.map((): LabelledExtraction[] => []);
  if (labelSet.labels.length === 0) return results;
  const panel = await panelFor(extractor, labelSet);

  for (const tasks of batchesByLength(sentences.flatMap(tasksOf), ({ piece }) => piece, BATCH_WORDS)) {
    const verified = await withVerdicts(extractor, labelSet, tasks, await propose(panel, labelSet, tasks));
    const judged = await withExplanations(extractor, labelSet, tasks, verified);
    const rankings = await searchSets(
      tasks.map((task, index) => startOf(task, judged[index]!)),
      {
        cost: threshold,
        choose,
        gains: async (states) => states.map(({ open, gains }) => new Float32Array(open.map((index) => gains[index]!))),
      },
    );
    for (const [index, { piece, sentence, given, ...task }] of tasks.entries()) {
      const isFixed = task.head !== undefined || task.tail !== undefined;
      const offsets = (span: WordSpan): Span => given.get(span.join()) ?? offsetsOf(piece, span);
      const found = rankings[index]!.flatMap(({ candidate, after, chosen, edge }): LabelledExtraction[] => {
        const { head, tail, label } = judged[index]![candidate]!;
        // Both mentions lie within the piece whose core holds their midpoint, unless they are far apart.
        const middle = (head.span[0] + tail.span[0]) / 2;
        if (!isFixed && (middle < piece.core[0] || middle >= piece.core[1])) return [];
        const types = { ...(head.type && { headType: head.type }), ...(tail.type && { tailType: tail.type }) };
        const spans = { head: offsets(head.span), tail: offsets(tail.span), label: labelSet.labels[label]!.name };
        return [{ ...spans, ...types, confidence: after.pool.candidates[candidate]!.frequency, chosen, edge }];
      });
      found.sort(byRank);
      results[sentence]!.push(
        ...(task.head && task.tail
          ? found
          : found.slice(0, found.filter(({ chosen }) => chosen).length + MAX_ALTERNATIVES)),
      );
    }
  }
  return results.map((each) => each.sort(byRank));
}
