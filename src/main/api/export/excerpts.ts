import type { AnnotatedDocument } from "../../../shared/document.ts";
import { indexAt } from "../../../shared/edits/passage.ts";
import { extentOf, type Phrase } from "../../../shared/phrase.ts";
import type { Sentence } from "../../../shared/sentence.ts";
import { spansOf, type Triplet } from "../../../shared/triplet.ts";
import { documentText } from "../../formats/plain-document.ts";
import type { Writing } from "../../formats/writing.ts";
import { idOf } from "../../text/ids.ts";
import { offsetsOf } from "../../text/offsets.ts";

/** A sentence is `chosen`, has not `passed` the filter, or is `barred` even as the context of another. */
export type Standing = "chosen" | "passed-over" | "barred";

/**
 * The runs of chosen sentences, each a document of its own, with the earlier sentences that their triplets reach into.
 * An excerpt is named after its document and the code point where it starts.
 */
export function excerptsOf(
  writing: Writing,
  document: AnnotatedDocument,
  standings: readonly Standing[],
): AnnotatedDocument[] {
  const { header, sentences } = document;
  const isKept = standings.map((standing) => standing === "chosen");
  for (const [index, { triplets, start }] of sentences.entries()) {
    const reach = extentOf(triplets.flatMap(spansOf))[0];
    if (reach < start)
      for (let at = indexAt(sentences, reach); at < index; at++) isKept[at] = standings[at] !== "barred";
  }
  if (isKept.every(Boolean)) return [document];

  const offsets = offsetsOf(documentText(document));
  const excerpts: AnnotatedDocument[] = [];
  for (let first = isKept.indexOf(true); first >= 0;) {
    const gap = isKept.indexOf(false, first);
    const run = sentences.slice(first, gap < 0 ? undefined : gap);
    const { start } = run[0]!;
    const id = idOf(header.id, String(start));
    const name = `${header.name}@${offsets.toCodePoints(start)}`;
    const pageStarts = header.pageStarts?.map((page) => Math.max(0, page - start));
    const moved = run.map((sentence) => ({
      ...shifted(writing, sentence, start),
      document: id,
      gap: sentence === run.at(-1) ? "" : sentence.gap,
    }));
    excerpts.push({
      header: { ...header, id, name, lead: undefined, pageStarts },
      sentences: moved,
      entities: [],
      isExcerpt: true,
    });
    first = gap < 0 ? -1 : isKept.indexOf(true, gap);
  }
  return excerpts;
}

function shifted(writing: Writing, sentence: Sentence, by: number): Sentence {
  const move = <Part extends Phrase>(phrase: Part): Part => ({
    ...phrase,
    spans: phrase.spans.map(([start, end]) => [start - by, end - by]),
  });
  const moveAll = (all: readonly Triplet[]): Triplet[] =>
    all
      .filter((triplet) => extentOf(spansOf(triplet))[0] >= by)
      .map((triplet) => ({
        ...triplet,
        head: move(triplet.head),
        relation: triplet.relation && move(triplet.relation),
        tail: move(triplet.tail),
      }));
  const triplets = moveAll(sentence.triplets);
  const lost = sentence.triplets.length - triplets.length;
  writing.lose("Triplets are left out, as they reach into a dropped sentence", lost);
  return {
    ...sentence,
    start: sentence.start - by,
    triplets,
    mentions: sentence.mentions.filter(({ spans }) => extentOf(spans)[0] >= by).map(move),
    reviewed: lost > 0 ? undefined : sentence.reviewed,
    submissions: sentence.submissions?.map((submission) => ({ ...submission, triplets: moveAll(submission.triplets) })),
  };
}
