// Trains a head for each label that has explanations, on what people decided.
import type { LabelledSentence, LabelledSpans, LabelSet } from "../../shared/labelled.ts";
import { type Explanation, MAX_EXPLANATIONS } from "../../shared/rule.ts";
import type { Span } from "../../shared/span.ts";
import type { Explained } from "../extraction/labelled/experts.ts";
import { headScope } from "../extraction/labelled/explained.ts";
import type { Verifier } from "../extraction/labelled/verifier.ts";
import { claimOf } from "../extraction/labelled/wording.ts";
import { pieceAround, wordsUnder } from "../extraction/pieces.ts";
import type { Runtime } from "../nn/program.ts";
import { type Random, shuffled } from "../nn/random.ts";
import type { Tensor } from "../nn/value.ts";
import { type PairInSentence, questionAbout, teachHead } from "./explanation-head.ts";

/** The claims that the verifier reads in all, which is what takes the time. */
const CLAIMS = { quick: 800, thorough: 12_000 };
/** A label needs this many pairs for which it holds, and as many for which it does not. */
const MIN_PAIRS = 3;
/** At most this share of a label's pairs are those for which it holds. */
const HOLDING_SHARE = 0.5;

type Pair = Pick<LabelledSpans, "head" | "tail"> & { readonly text: string };

export interface ExplanationCourse {
  readonly labelSet: LabelSet;
  readonly sentences: readonly LabelledSentence[];
  readonly explanations: readonly Explanation[];
  readonly thorough: boolean;
  readonly verifier: () => Promise<Verifier>;
  readonly runtime: Runtime;
  readonly random: Random;
}

const overlaps = (a: Span, b: Span): boolean => a[0] < b[1] && b[0] < a[1];

/** In a reviewed sentence, the label fails for every other pair of its mentions. */
function pairsOf(
  { text, accepted, rejected, mentions, complete }: LabelledSentence,
  { name, symmetric }: LabelSet["labels"][number],
): Record<"holding" | "rejected" | "silent", Pair[]> {
  const under = (triplets: readonly LabelledSpans[]): Pair[] =>
    triplets.filter(({ label }) => label === name).map(({ head, tail }) => ({ text, head, tail }));
  const holding = under(accepted);
  // A triplet that was rejected for its bounds says nothing against the label.
  const fails = ({ head, tail }: Pair): boolean =>
    !overlaps(head, tail) &&
    !holding.some(
      (other) =>
        (overlaps(head, other.head) && overlaps(tail, other.tail)) ||
        (symmetric && overlaps(head, other.tail) && overlaps(tail, other.head)),
    );
  const spans = [...mentions.map(({ span }) => span), ...accepted.flatMap(({ head, tail }) => [head, tail])];
  const distinct = complete ? [...new Map(spans.map((span) => [span.join(), span])).values()] : [];
  const silent = distinct.flatMap((head) => distinct.map((tail) => ({ text, head, tail })));
  return { holding, rejected: under(rejected).filter(fails), silent: silent.filter(fails) };
}

function inWords(pairs: readonly Pair[]): PairInSentence[] {
  return pairs.flatMap(({ text, head, tail }) => {
    const piece = pieceAround(text, [head, tail]);
    const under = (span: Span): string[] => piece!.words.slice(...wordsUnder(piece!.spans, span));
    return piece ? [{ words: piece.words, head: under(head), tail: under(tail) }] : [];
  });
}

/** `sentences` come latest first. A label with too few decisions gets no head. */
export async function teachExplanations(course: ExplanationCourse): Promise<Explained> {
  const { labelSet, sentences, runtime, random } = course;
  const byLabel = Map.groupBy(course.explanations, ({ label }) => label);
  const labels = labelSet.labels.filter(({ name }) => byLabel.has(name));
  const [explanations, weights]: [Explanation[], Map<string, Tensor>] = [[], new Map()];
  for (const label of labels) {
    const own = claimOf(label, ["[X]"], ["[Y]"]).join(" ");
    const templates = [...new Set([own, ...byLabel.get(label.name)!.map(({ text }) => text)])].slice(
      0,
      1 + MAX_EXPLANATIONS,
    );
    const claims = CLAIMS[course.thorough ? "thorough" : "quick"] / labels.length;
    const room = Math.max(4 * MIN_PAIRS, Math.floor(claims / templates.length));
    // The label may have been added after earlier sentences were reviewed.
    const firstUse = sentences.findLastIndex(({ accepted, rejected }) =>
      [...accepted, ...rejected].some((each) => each.label === label.name),
    );
    const found = sentences.slice(0, firstUse + 1).map((sentence) => pairsOf(sentence, label));
    const all = (kind: keyof (typeof found)[number]): Pair[] =>
      shuffled(
        found.flatMap((each) => each[kind]),
        random,
      );
    const holding = inWords(all("holding").slice(0, HOLDING_SHARE * room));
    const failing = inWords(
      [...all("rejected"), ...all("silent")].slice(0, Math.min(room - holding.length, 3 * holding.length)),
    );
    if (Math.min(holding.length, failing.length) < MIN_PAIRS) continue;

    const read = await (
      await course.verifier()
    ).read([...holding, ...failing].map((pair) => questionAbout(pair, templates)));
    const head = await teachHead(
      read.map((readings, at) => ({ readings, holds: at < holding.length })),
      runtime,
      random,
    );
    for (const [name, tensor] of head) weights.set(headScope(label.name) + name, tensor);
    explanations.push(...templates.map((text) => ({ label: label.name, text })));
  }
  return { explanations, weights, runtime };
}
