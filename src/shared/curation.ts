// Synthetic examples as a project holds them, and what a person does to them.
import { z } from "zod";
import { TercetError } from "./error.ts";
import { EXAMPLE_KINDS, FAULTS } from "./example.ts";
import { keysOf } from "./formats.ts";
import { type Phrase, phraseAt, SpanBounds } from "./phrase.ts";
import { Name } from "./schema.ts";
import type { Span } from "./span.ts";
import type { Triplet } from "./triplet.ts";

export const MAX_EXAMPLES = 10_000;
export const MAX_EXAMPLE_LENGTH = 2000;

export const StoredExample = z.object({
  id: z.string(),
  /** Rises with each example, and orders them. */
  number: z.int(),
  text: z.string(),
  label: Name,
  head: SpanBounds.optional(),
  tail: SpanBounds.optional(),
  kind: z.enum(EXAMPLE_KINDS),
  score: z.number().min(0).max(1),
  /** What the checks said when it was written. One that is kept in spite of them has been rescued. */
  faults: z.array(z.enum(keysOf(FAULTS))).readonly(),
  rival: z.string().optional(),
  /** Only a kept example trains, and it has a head and a tail. */
  verdict: z.enum(["kept", "dropped"]).optional(),
  /** A person has changed it, or it is a swapped copy: its score and faults are those of the original. */
  altered: z.enum(["edited", "swapped"]).optional(),
  /** A short hash for each document whose text the generator saw, separated by spaces. */
  sources: z.string().optional(),
});
export type StoredExample = z.infer<typeof StoredExample>;

/** A change without a verdict keeps the example, as fixing a suggestion accepts it. */
export const ExampleChange = StoredExample.pick({ head: true, tail: true, label: true, kind: true, verdict: true })
  .extend({ text: z.string().trim().min(1).max(MAX_EXAMPLE_LENGTH) })
  .partial();
export type ExampleChange = z.infer<typeof ExampleChange>;

export function hasPassed({ faults }: Pick<StoredExample, "faults">): boolean {
  return faults.length === 0;
}

export function isKept(example: StoredExample): example is StoredExample & { head: Span; tail: Span } {
  return example.verdict === "kept";
}

/** Passed or rescued, and not dropped. */
export function isUsable(example: StoredExample): boolean {
  return example.verdict ? isKept(example) : hasPassed(example);
}

/** Where the words at a span lie in an edited text: the place nearest to the old one. */
function refound(old: string, span: Span | undefined, text: string): Span | undefined {
  if (!span) return undefined;
  const words = old.slice(...span);
  const starts = Array.from(text.matchAll(new RegExp(RegExp.escape(words), "g")), ({ index }) => index);
  const [start] = starts.toSorted((a, b) => Math.abs(a - span[0]) - Math.abs(b - span[0]));
  return start === undefined ? undefined : [start, start + words.length];
}

export function changedExample(old: StoredExample, change: ExampleChange): StoredExample {
  const { text = old.text, label = old.label, kind = old.kind } = change;
  const { head = refound(old.text, old.head, text), tail = refound(old.text, old.tail, text) } = change;
  if ([head, tail].some((span) => span && (span[1] > text.length || !text.slice(...span).isWellFormed()))) {
    throw new TercetError("bad-input", "The selection does not fit the example's text.");
  }
  if (change.verdict === "kept" && !(head && tail)) {
    throw new TercetError("bad-input", "This example needs a head and a tail. Select words with V, then press H or T.");
  }
  const altered = old.altered ?? (change.verdict ? undefined : "edited");
  return { ...old, text, label, kind, head, tail, altered, verdict: change.verdict ?? (head && tail && "kept") };
}

/** What an example teaches. A missing mention is a phrase without words. */
export function tripletOfExample(example: Omit<StoredExample, "number">): Triplet {
  const { id, text, label, kind, score, verdict } = example;
  const phrase = (span: Span | undefined): Phrase => phraseAt({ text, start: 0 }, span ? [span] : []);
  const status = verdict !== "kept" ? "suggested" : kind === "stated" ? "accepted" : "rejected";
  const [head, tail] = [phrase(example.head), phrase(example.tail)];
  return { id, head, tail, label, status, origin: "synthetic", confidence: score };
}
