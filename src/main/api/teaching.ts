// Which sentences teach an extractor most.
import type { Explored } from "../../shared/edits/suggest.ts";
import { fold } from "../../shared/fold.ts";

/** A sentence is judged by this many of its most doubtful triplets, or the longest would always win. */
const DOUBTS_PER_SENTENCE = 3;

export interface Prospect {
  readonly text: string;
  readonly explored: readonly Explored[];
}

export interface Known {
  /** Sentences that are reviewed or already queued. */
  readonly texts: readonly string[];
  /** How many accepted triplets each label has. */
  readonly counts: ReadonlyMap<string, number>;
}

/** In bits: 1 for a toss-up, and 0 for a certainty. */
function entropy(probability: number): number {
  const term = (share: number): number => (share > 0 ? -share * Math.log2(share) : 0);
  return term(probability) + term(1 - probability);
}

function wordsOf(text: string): Set<string> {
  return new Set(fold(text).match(/\p{Ideographic}|[\p{L}\p{N}]+/gu));
}

/** The Jaccard index. */
function likeness(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of one) if (other.has(word)) shared++;
  return shared / (one.size + other.size - shared || 1);
}

function labelOf(explored: Explored): string {
  return "label" in explored ? explored.label : "";
}

/**
 * Picks sentences one by one. A sentence is worth the entropy of its most doubtful triplets, each weighed by one over
 * the root of its label's examples, times its unlikeness to the nearest known or picked sentence. A pick counts as
 * examples of the labels that it probably has, so that the next pick turns to others.
 */
export function mostInstructive<Item extends Prospect>(
  prospects: readonly Item[],
  known: Known,
  count: number,
): Item[] {
  const counts = new Map(known.counts);
  const knownWords = known.texts.map(wordsOf);
  const open = new Set(
    prospects.map((prospect) => {
      const words = wordsOf(prospect.text);
      return { prospect, words, nearest: knownWords.reduce((most, each) => Math.max(most, likeness(words, each)), 0) };
    }),
  );
  const doubtOf = ({ explored }: Prospect): number =>
    explored
      .map((each) => entropy(each.confidence) / Math.sqrt(1 + (counts.get(labelOf(each)) ?? 0)))
      .sort((a, b) => b - a)
      .slice(0, DOUBTS_PER_SENTENCE)
      .reduce((sum, doubt) => sum + doubt, 0);

  const picked: Item[] = [];
  while (picked.length < count && open.size > 0) {
    const valued = Array.from(open, (entry) => ({ entry, worth: doubtOf(entry.prospect) * (1 - entry.nearest) }));
    const best = valued.reduce((most, each) => (each.worth > most.worth ? each : most)).entry;
    open.delete(best);
    picked.push(best.prospect);
    for (const entry of open) entry.nearest = Math.max(entry.nearest, likeness(entry.words, best.words));
    for (const each of best.prospect.explored)
      counts.set(labelOf(each), (counts.get(labelOf(each)) ?? 0) + each.confidence);
  }
  return picked;
}
