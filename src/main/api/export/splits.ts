import type { ExportReport, SplitOptions } from "../../../shared/contract/documents.ts";
import type { DocumentHeader } from "../../../shared/document.ts";
import { TercetError } from "../../../shared/error.ts";
import { fold } from "../../../shared/fold.ts";
import { type Split, SPLITS } from "../../../shared/formats.ts";
import { metadataText } from "../../project/matcher.ts";
import type { SentenceOutline } from "../../project/outline.ts";
import { idOf } from "../../text/ids.ts";

const MAX_EXAMPLES = 5;

export interface Splitting {
  /** By the document's id. */
  readonly splits: ReadonlyMap<string, Split>;
  /** The sentences of dev and test that an earlier split has too. */
  readonly repeated: readonly SentenceOutline[];
  readonly repeats: NonNullable<ExportReport["repeats"]>;
  /** How many documents lack the key to split by. */
  readonly ungrouped: number;
}

/** Compared as filters compare it, so that "P01" and "p01 " are one patient. */
function groupValue({ metadata = {} }: DocumentHeader, key: string): string {
  return Object.hasOwn(metadata, key) && metadata[key] !== null ? fold(metadataText(metadata[key])) : "";
}

/**
 * Deals out whole groups in an order that the seed sets, each to the split that is furthest below its share of the
 * sentences. The same sentences and seed give the same splits, in whatever order they were imported.
 */
export async function splitSentences(
  sentences: readonly SentenceOutline[],
  { shares, seed, by }: SplitOptions,
  pause: () => Promise<void>,
): Promise<Splitting> {
  const groups = new Map<string, { rank: string; size: number; split: number }>();
  const groupOf = new Map<string, { split: number; size: number }>();
  let ungrouped = 0;
  for (const { header } of sentences) {
    if (!groupOf.has(header.id)) {
      await pause();
      const value = by === undefined ? "" : groupValue(header, by);
      if (by !== undefined && !value) ungrouped++;
      const key = value ? ` ${value}` : header.id;
      if (!groups.has(key)) groups.set(key, { rank: idOf(String(seed), key), size: 0, split: 0 });
      groupOf.set(header.id, groups.get(key)!);
    }
    groupOf.get(header.id)!.size++;
  }
  if (by !== undefined && ungrouped === groupOf.size)
    throw new TercetError("bad-input", `No document to export has "${by}" in its metadata.`);
  const wanted = shares.flatMap((share, index) => (share > 0 ? [index] : []));
  if (groups.size < wanted.length) {
    const what = by === undefined ? "documents" : `values of "${by}"`;
    throw new TercetError(
      "bad-input",
      `${wanted.length} splits need as many ${what}, but the export has ${groups.size}.`,
    );
  }

  const total = shares.reduce((sum, share) => sum + share);
  const sizes = shares.map(() => 0);
  const room = (index: number): number => (shares[index]! / total) * sentences.length - sizes[index]!;
  const ordered = [...groups.values()].sort((a, b) => (a.rank < b.rank ? -1 : 1));
  for (const [place, group] of ordered.entries()) {
    // The last groups go to the splits that would otherwise stay empty.
    const empty = wanted.filter((index) => sizes[index] === 0);
    const open = empty.length >= ordered.length - place ? empty : wanted;
    group.split = open.reduce((best, index) => (room(index) > room(best) ? index : best));
    sizes[group.split]! += group.size;
  }

  const splitOf = ({ header }: SentenceOutline): number => groupOf.get(header.id)!.split;
  const earliest = new Map<string, number>();
  for (const sentence of sentences)
    earliest.set(sentence.folded, Math.min(splitOf(sentence), earliest.get(sentence.folded) ?? Infinity));
  await pause();
  const repeated = sentences.filter((sentence) => earliest.get(sentence.folded)! < splitOf(sentence));
  const examples = [...new Set(repeated.map(({ folded }) => folded.slice(0, 200)))].slice(0, MAX_EXAMPLES);
  const splits = new Map(Array.from(groupOf, ([id, { split }]) => [id, SPLITS[split]!]));
  return { splits, repeated, repeats: { count: repeated.length, examples }, ungrouped };
}
