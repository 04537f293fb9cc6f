import type { Candidate } from "../../shared/contract/review.ts";
import { ROLES } from "../../shared/extraction.ts";
import { overlap } from "../../shared/phrase.ts";

/** A triplet that the search chose, with the other readings of the same words that it passed over. */
export interface Branch {
  /** Absent for the candidates that are like no chosen one. */
  readonly chosen?: Candidate;
  /** The most visited first. */
  readonly rivals: readonly Candidate[];
}

/** In how many of their parts two candidates share words, or the label. */
function sharedParts(one: Candidate, other: Candidate): number {
  const roles = ROLES.filter((role) => overlap(one[role]?.spans ?? [], other[role]?.spans ?? []) > 0);
  return roles.length + Number(one.label !== undefined && one.label === other.label);
}

/** Puts each alternative under the chosen triplet that it is most like. Every candidate appears once. */
export function branchesOf(candidates: readonly Candidate[]): Branch[] {
  const chosen = candidates.filter((candidate) => candidate.chosen);
  const others = candidates
    .filter((candidate) => !candidate.chosen)
    .toSorted((a, b) => b.edge.visits - a.edge.visits || b.confidence - a.confidence);
  const rivals = Map.groupBy(others, (other) =>
    chosen
      .filter((one) => sharedParts(one, other) >= 2)
      .toSorted((a, b) => sharedParts(b, other) - sharedParts(a, other))
      .at(0),
  );
  const branches = chosen.map((one): Branch => ({ chosen: one, rivals: rivals.get(one) ?? [] }));
  const unlike = rivals.get(undefined);
  return unlike ? [...branches, { rivals: unlike }] : branches;
}
