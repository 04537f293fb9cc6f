import { TercetError } from "../../../shared/error.ts";

export interface Lot {
  /** A document's id. */
  readonly id: string;
  readonly sentences: number;
}

export function sentencesIn(lots: readonly Lot[]): number {
  return lots.reduce((sum, { sentences }) => sum + sentences, 0);
}

/**
 * Draws the documents that everyone gets, until they hold `overlap` of the sentences, and deals out the others so that
 * the loads are even. Ids are hashes, so their order is a random one that is the same every time.
 */
export function allot(documents: readonly Lot[], annotators: number, overlap: number): { shared: Lot[]; own: Lot[][] } {
  const rest = documents.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const shared: Lot[] = [];
  let missing = annotators > 1 ? Math.round(overlap * sentencesIn(documents)) || Math.ceil(overlap) : 0;
  while (missing > 0 && rest.length > 0) {
    shared.push(rest.pop()!);
    missing -= shared.at(-1)!.sentences;
  }
  if (shared.length === 0 && rest.length < annotators) {
    const cause = `Documents are handed out whole, and there are only ${rest.length} for ${annotators} annotators`;
    throw new TercetError("bad-input", `${cause}. Choose an overlap, or fewer annotators.`);
  }

  const loads = Array.from({ length: annotators }, () => ({ lots: [] as Lot[], sentences: 0 }));
  for (const lot of rest.sort((a, b) => b.sentences - a.sentences)) {
    const lightest = loads.reduce((a, b) => (b.sentences < a.sentences ? b : a));
    lightest.lots.push(lot);
    lightest.sentences += lot.sentences;
  }
  return { shared, own: loads.map(({ lots }) => lots) };
}
