import type { AnnotatedDocument } from "../../../shared/document.ts";
import type { Sentence } from "../../../shared/sentence.ts";
import { documentText } from "../../formats/plain-document.ts";
import { Namer, type Reading } from "../../formats/reading.ts";
import { documentsOf } from "../../project/documents.ts";
import { outlinesOf } from "../../project/outline.ts";
import { headerIn } from "../../project/shard.ts";
import type { Snapshot } from "../../project/snapshot.ts";
import type { Shard } from "../../project/stored.ts";
import { idOf } from "../../text/ids.ts";
import { pacer } from "../../text/pacer.ts";

/** The ids of the first and the last shard that may hold a document. */
export type ShardRange = readonly [first: number, last: number];

const sentencesByDocument = new WeakMap<Shard, Map<string, Sentence[]>>();

/** A document without its entities. */
export async function documentIn(
  snapshot: Snapshot,
  id: string,
  [first, last]: ShardRange,
): Promise<AnnotatedDocument> {
  const parts: AnnotatedDocument[] = [];
  for (const shard of snapshot.state.shards.filter((candidate) => candidate.id >= first && candidate.id <= last)) {
    const content = await snapshot.read(shard);
    if (!sentencesByDocument.has(content))
      sentencesByDocument.set(
        content,
        Map.groupBy(content.sentences, ({ document }) => document),
      );
    const sentences = sentencesByDocument.get(content)!.get(id);
    if (sentences) parts.push({ header: headerIn(content, id), sentences, entities: [] });
  }
  return { ...parts[0]!, sentences: parts.flatMap(({ sentences }) => sentences) };
}

/** Finds the documents that a project had when an import began. */
export class DocumentIndex {
  readonly #snapshot: Snapshot;
  readonly #signal: AbortSignal | undefined;
  #ranges: Promise<Map<string, ShardRange>> | undefined;
  #byText: Promise<Map<string, string>> | undefined;

  constructor(snapshot: Snapshot, signal: AbortSignal | undefined) {
    this.#snapshot = snapshot;
    this.#signal = signal;
  }

  /** By the document's id. */
  ranges(): Promise<ReadonlyMap<string, ShardRange>> {
    return (this.#ranges ??= this.#findRanges());
  }

  /** The id of the document that a `Namer` would give this name. The first call reads the whole project. */
  async idByText(name: string): Promise<string | undefined> {
    return (await (this.#byText ??= this.#nameByText())).get(name);
  }

  readonly findText: NonNullable<Reading["findText"]> = async (sha256, name) => {
    const id = await this.idByText(Namer.forHash(sha256));
    if (id === undefined) return undefined;
    const ranges = await this.ranges();
    const document = await documentIn(this.#snapshot, id, ranges.get(id)!);
    const text = documentText(document);
    return { text, name: name !== undefined && ranges.has(idOf(name, text)) ? name : document.header.name };
  };

  async #findRanges(): Promise<Map<string, ShardRange>> {
    const ranges = new Map<string, ShardRange>();
    for await (const [shard, outline] of outlinesOf(this.#snapshot, { signal: this.#signal })) {
      for (const { header } of outline) ranges.set(header.id, [ranges.get(header.id)?.[0] ?? shard.id, shard.id]);
    }
    return ranges;
  }

  async #nameByText(): Promise<Map<string, string>> {
    const [namer, pause] = [new Namer(), pacer(this.#signal)];
    const ids = new Map<string, string>();
    for await (const document of documentsOf(this.#snapshot)) {
      ids.set(namer.next(documentText(document)), document.header.id);
      await pause();
    }
    return ids;
  }
}
