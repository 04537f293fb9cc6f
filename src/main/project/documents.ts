import type { DocumentView } from "../../shared/contract/documents.ts";
import type { Page } from "../../shared/contract/views.ts";
import type { AnnotatedDocument, DocumentHeader } from "../../shared/document.ts";
import { fold } from "../../shared/fold.ts";
import type { Sentence } from "../../shared/sentence.ts";
import { outlinesOf } from "./outline.ts";
import type { PageRequest } from "./query.ts";
import { headerIn, isFirstOf, keyOf } from "./shard.ts";
import type { Snapshot } from "./snapshot.ts";

/** The project's documents in order, each put together from its shards. */
export async function* documentsOf(snapshot: Snapshot): AsyncGenerator<AnnotatedDocument> {
  let header: DocumentHeader | undefined;
  let sentences: Sentence[] = [];
  for (const shard of snapshot.state.shards) {
    const content = await snapshot.read(shard);
    for (const sentence of content.sentences) {
      if (sentence.document !== header?.id) {
        if (header) yield { header, sentences, entities: snapshot.entitiesOf(sentences) };
        header = headerIn(content, sentence.document);
        sentences = [];
      }
      sentences.push(sentence);
    }
  }
  if (header) yield { header, sentences, entities: snapshot.entitiesOf(sentences) };
}

export async function listDocuments(
  snapshot: Snapshot,
  { offset, limit, name = "" }: PageRequest & { readonly name?: string },
  signal?: AbortSignal,
): Promise<Page<DocumentView>> {
  const needle = fold(name);
  const items: (DocumentView & { sentences: number; reviewed: number })[] = [];
  let total = 0;
  for await (const [shard, outline] of outlinesOf(snapshot, { signal })) {
    for (const { header, start, reviewed } of outline) {
      if (isFirstOf(header, { start }) && (!needle || fold(header.name).includes(needle))) {
        const isOnPage = total >= offset && items.length < limit;
        if (isOnPage)
          items.push({ ...header, first: keyOf(shard.id, { document: header.id, start }), sentences: 0, reviewed: 0 });
        total++;
      }
      const item = items.at(-1);
      if (item?.id !== header.id) continue;
      item.sentences++;
      if (reviewed) item.reviewed++;
    }
  }
  return { total, items };
}
