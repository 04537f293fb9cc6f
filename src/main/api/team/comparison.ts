import type { AgreementScores } from "../../../shared/contract/team.ts";
import { overlap, type Phrase } from "../../../shared/phrase.ts";
import { isSymmetric, type Schema } from "../../../shared/schema.ts";
import { agreementKey } from "../../../shared/team.ts";
import { phraseKey, type Triplet } from "../../../shared/triplet.ts";
import { Counter } from "../tally.ts";

/** The labels that each of two annotators gave one pair of mentions. */
type Rating = readonly [readonly string[], readonly string[]];

/** How the accepted triplets of two annotators compare on one sentence. */
export interface Comparison {
  /** By label, with null for none: the triplets of both, and how many of them have a match on the other side. */
  readonly counts: { label: string | null; triplets: number; exact: number; overlapping: number }[];
  readonly ratings: Rating[];
}

export function compare(ours: readonly Triplet[], theirs: readonly Triplet[], schema: Schema): Comparison {
  const labels = new Set([...ours, ...theirs].map(({ label }) => label));
  const counts = Array.from(labels, (label) => {
    const distinct = (triplets: readonly Triplet[]): Map<string, Triplet> =>
      new Map(triplets.filter((one) => one.label === label).map((one) => [agreementKey(one, schema), one]));
    const [left, right] = [distinct(ours), distinct(theirs)];
    const symmetric = isSymmetric(schema, label);
    const fits = (a: Triplet, b: Triplet): boolean =>
      overlaps(a, b) || (symmetric && overlaps(a, { ...b, head: b.tail, tail: b.head }));
    return {
      label: label ?? null,
      triplets: left.size + right.size,
      exact: 2 * new Set(left.keys()).intersection(right).size,
      overlapping: 2 * largestMatching([...left.values()], [...right.values()], fits),
    };
  });
  const [left, right] = [labelsByPair(ours), labelsByPair(theirs)];
  const ratings = Array.from(left).flatMap(([pair, given]): Rating[] =>
    right.has(pair) ? [[given, right.get(pair)!]] : [],
  );
  return { counts, ratings };
}

/** Phrases without spans, such as empty tails, must be the same. */
function shareWords(one: Phrase | undefined, other: Phrase | undefined): boolean {
  if (!one || !other) return one === other;
  return overlap(one.spans, other.spans) > 0 || phraseKey(one) === phraseKey(other);
}

function overlaps(one: Triplet, other: Triplet): boolean {
  const isSameRelation = one.label !== undefined || shareWords(one.relation, other.relation);
  return isSameRelation && shareWords(one.head, other.head) && shareWords(one.tail, other.tail);
}

/** The most pairs that can be formed with each item in one at most, by augmenting paths (Kuhn, 1955). */
export function largestMatching<Item>(
  left: readonly Item[],
  right: readonly Item[],
  fits: (one: Item, other: Item) => boolean,
): number {
  const partners = new Map<number, Item>();
  const place = (item: Item, tried: Set<number>): boolean =>
    right.some((other, index) => {
      if (tried.has(index) || !fits(item, other)) return false;
      tried.add(index);
      if (partners.has(index) && !place(partners.get(index)!, tried)) return false;
      partners.set(index, item);
      return true;
    });
  return left.filter((item) => place(item, new Set())).length;
}

/** The sorted labels of each pair of mentions, in either direction. */
function labelsByPair(triplets: readonly Triplet[]): Map<string, string[]> {
  const labelled = triplets.filter(({ label }) => label !== undefined);
  const pairs = Map.groupBy(labelled, ({ head, tail }) => [phraseKey(head), phraseKey(tail)].sort().join(" "));
  return new Map(Array.from(pairs, ([pair, group]) => [pair, [...new Set(group.map(({ label }) => label!))].sort()]));
}

/** Fleiss' kappa (1971) over pairs of ratings: chance is taken from everyone's ratings together. */
function kappaOf(ratings: readonly Rating[], categoryOf: (labels: readonly string[]) => string): number | null {
  const pairs = ratings.map((rating) => rating.map(categoryOf));
  const categories = new Counter();
  for (const category of pairs.flat()) categories.add(category);
  if (categories.size < 2) return null;
  const observed = pairs.filter(([one, other]) => one === other).length / pairs.length;
  const chance = categories.values().reduce((sum, count) => sum + (count / (2 * pairs.length)) ** 2, 0);
  return (observed - chance) / (1 - chance);
}

/** Pools comparisons. With `label`, only its triplets count, and kappa is on whether a pair has that label. */
export function scoresOf(comparisons: readonly Comparison[], label?: string | null): AgreementScores {
  const counts = comparisons.flatMap((one) => one.counts.filter((row) => label === undefined || row.label === label));
  const sum = (key: "triplets" | "exact" | "overlapping"): number => counts.reduce((all, row) => all + row[key], 0);
  const triplets = sum("triplets");
  const ratings = label === null ? [] : comparisons.flatMap((one) => one.ratings);
  return {
    triplets,
    exactF1: triplets > 0 ? sum("exact") / triplets : null,
    overlappingF1: triplets > 0 ? sum("overlapping") / triplets : null,
    labelledPairs: ratings.length,
    kappa: kappaOf(ratings, (labels) => (label ? String(labels.includes(label)) : labels.join("\n"))),
  };
}
