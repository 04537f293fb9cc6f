import { type AnnotatedDocument, pageAt } from "../../../shared/document.ts";
import { indexAt } from "../../../shared/edits/passage.ts";
import { extentOf, type Phrase, spansKey } from "../../../shared/phrase.ts";
import { spansOf } from "../../../shared/triplet.ts";
import { offsetsOf } from "../../text/offsets.ts";
import { documentText, mentionsByKey } from "../plain-document.ts";
import { countDroppedDetails, EVERY_DETAIL } from "../losses.ts";
import { csvLine, SafeNames, type StartWriter } from "../writing.ts";
import { asText, ATTRIBUTE_PREFIX, cellText } from "./columns.ts";

const COLUMNS =
  "document sentence head relation tail label head_type tail_type head_start head_end tail_start tail_end status origin confidence reviewed annotator".split(
    " ",
  );

const MAX_METADATA_COLUMNS = 200;

/** Without this mark, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = "\uFEFF";

function row(cells: readonly unknown[]): string {
  return csvLine(
    cells.map((cell) => (typeof cell === "string" ? asText(cell) : cellText(cell ?? undefined))),
    "\r\n",
  );
}

/** A row for each triplet. Offsets count code points of the row's sentence. */
export const write: StartWriter = (writing) => {
  const attributes = writing.schema.attributes.filter(({ target }) => target !== "mention").map(({ name }) => name);
  const keys = new Set<string>();
  let hasPages = false;

  function rowsOf(document: AnnotatedDocument): string[] {
    countDroppedDetails(writing, EVERY_DETAIL, document);
    const { header, sentences } = document;
    const text = documentText(document);
    const mentions = mentionsByKey(document);
    const loose = new Set(mentions.values());
    writing.lose("Mentions lose their attributes", [...loose].filter((mention) => mention.attributes).length);
    if (Object.keys(header.metadata ?? {}).some((key) => !keys.has(key)))
      writing.lose(`Documents lose the metadata beyond ${MAX_METADATA_COLUMNS} columns`);
    const metadata = Array.from(keys, (key) =>
      Object.hasOwn(header.metadata ?? {}, key) ? header.metadata![key] : undefined,
    );

    function typeOf({ spans }: Phrase): string | undefined {
      const mention = mentions.get(spansKey(spans));
      if (mention) loose.delete(mention);
      return mention?.type;
    }

    const rows = sentences.flatMap((sentence) => {
      if (sentence.triplets.length === 0) writing.lose("Sentences are left out, as they have no triplet");
      return sentence.triplets.map((triplet) => {
        const { head, relation, tail, label, status, origin, confidence, history } = triplet;
        const [first, last] = extentOf([...spansOf(triplet), [sentence.start, sentence.start + sentence.text.length]]);
        const start = Math.min(first, sentences[indexAt(sentences, first)]!.start);
        const passage = text.slice(start, last);
        const offsets = offsetsOf(passage);
        const extent = ({ spans }: Phrase): unknown[] =>
          spans.length > 0 ? extentOf(spans).map((offset) => offsets.toCodePoints(offset - start)) : ["", ""];
        const values = new Map(Object.entries(triplet.attributes ?? {}));
        writing.count(label);
        return row([
          header.name,
          passage,
          head.text,
          relation?.text,
          tail.text,
          label,
          typeOf(head),
          typeOf(tail),
          ...extent(head),
          ...extent(tail),
          status,
          origin,
          confidence,
          sentence.reviewed !== undefined,
          history?.at(-1)?.annotator,
          ...(hasPages ? [pageAt(header, start)] : []),
          ...attributes.map((name) => values.get(name)),
          ...metadata,
        ]);
      });
    });
    writing.lose("Mentions outside any triplet are left out", loose.size);
    return rows;
  }

  return {
    survey({ metadata = {}, pageStarts }) {
      hasPages ||= pageStarts !== undefined;
      for (const key of Object.keys(metadata)) if (keys.size < MAX_METADATA_COLUMNS) keys.add(key);
    },
    open() {
      const unique = new SafeNames((name) => name);
      const titles = [
        ...COLUMNS,
        ...(hasPages ? ["page"] : []),
        ...attributes.map((name) => ATTRIBUTE_PREFIX + name),
        ...keys,
      ];
      return { opening: BYTE_ORDER_MARK + row(titles.map((title) => unique.fresh(title))), add: rowsOf };
    },
  };
};
