import type { DocumentHeader } from "../../shared/document.ts";
import { indexAt } from "../../shared/edits/passage.ts";
import type { Entity } from "../../shared/entity.ts";
import { extentOf } from "../../shared/phrase.ts";
import { endOfGap, type Sentence } from "../../shared/sentence.ts";
import type { Span } from "../../shared/span.ts";
import type { IndexKind } from "./index-files.ts";
import { headerIn, holdsDocument, placeOf, sentenceNotFound } from "./shard.ts";
import type { ShardStore } from "./shard-store.ts";
import { shardOf, type ShardState, type State } from "./state.ts";
import type { Shard } from "./stored.ts";

/** A sentence, with the shard that holds it. */
export interface Located {
  readonly shard: ShardState;
  readonly header: DocumentHeader;
  readonly index: number;
  readonly sentence: Sentence;
}

function locatedIn(shard: ShardState, content: Shard, index: number, sentence: Sentence): Located {
  return { shard, header: headerIn(content, sentence.document), index, sentence };
}

/** The project as it was at one moment, however it is edited afterwards. */
export class Snapshot {
  readonly state: State;
  readonly #store: ShardStore;

  constructor(state: State, store: ShardStore) {
    this.state = state;
    this.#store = store;
  }

  read(shard: ShardState): Promise<Shard> {
    return this.#store.read(shard);
  }

  readIndex(shard: ShardState, kind: IndexKind): Promise<string | undefined> {
    return this.#store.readIndex(shard, kind);
  }

  /** The entities that these sentences mention. */
  entitiesOf(sentences: readonly Sentence[]): Entity[] {
    const ids = new Set(sentences.flatMap(({ mentions }) => mentions.flatMap(({ entity }) => entity ?? [])));
    return [...ids].flatMap((id) => this.state.entities.get(id) ?? []);
  }

  async at(shard: ShardState, index: number): Promise<Located> {
    const content = await this.read(shard);
    return locatedIn(shard, content, index, content.sentences[index]!);
  }

  /** Like `at`, for a list whose sentences lie all over the project: it does not load a shard for the sake of a few. */
  async pick(shard: ShardState, indexes: readonly number[]): Promise<Located[]> {
    const part = await this.#store.readPart(shard, indexes);
    for (const { document } of part.sentences) this.#store.recentDocuments.set(document, shard.id);
    return part.sentences.map((sentence, place) => locatedIn(shard, part, indexes[place]!, sentence));
  }

  /** The sentence with a key or, if a join has removed it, the one that holds its text now. */
  async locate(key: string): Promise<Located> {
    const { shard: id, document, start } = placeOf(key);
    const { shards } = this.state;
    const named = shardOf(this.state, id);
    for (const shard of shards.slice(0, shards.indexOf(named) + 1).reverse()) {
      const content = await this.read(shard);
      if (!holdsDocument(content, document)) break;
      const index = content.sentences.findLastIndex((s) => s.document === document && s.start <= start);
      if (index < 0) continue;
      this.#store.recentDocuments.set(document, shard.id);
      return this.at(shard, index);
    }
    throw sentenceNotFound();
  }

  /** The shards of a document, provided that a sentence of it was lately found, as one on screen was. */
  async shardsOfRecent(document: string): Promise<Set<ShardState> | undefined> {
    const { shards } = this.state;
    const holds = async (shard: ShardState | undefined): Promise<boolean> =>
      shard !== undefined && holdsDocument(await this.#store.readPart(shard, []), document);
    const seenIn = this.#store.recentDocuments.get(document);
    let first = shards.findIndex(({ id }) => id === seenIn);
    if (!(await holds(shards[first]))) return undefined;
    let last = first;
    while (await holds(shards[first - 1])) first--;
    while (await holds(shards[last + 1])) last++;
    return new Set(shards.slice(first, last + 1));
  }

  /** The sentences of the same document that come after (1) or before (-1), the nearest first. */
  async *neighbours(from: Located, direction: 1 | -1): AsyncGenerator<Located> {
    const { shards } = this.state;
    for (let place = shards.indexOf(from.shard); shards[place]; place += direction) {
      const shard = shards[place]!;
      const content = await this.read(shard);
      const edge = direction === 1 ? 0 : content.sentences.length - 1;
      for (let index = shard === from.shard ? from.index + direction : edge; ; index += direction) {
        const sentence = content.sentences[index];
        if (!sentence) break;
        if (sentence.document !== from.sentence.document) return;
        yield locatedIn(shard, content, index, sentence);
      }
    }
  }

  /** The run of sentences around one that covers the spans, as far as the document goes. */
  async passage(around: Located, spans: readonly Span[]): Promise<Located[]> {
    const [start, end] = extentOf(spans);
    const before: Located[] = [];
    if (start < around.sentence.start) {
      for await (const located of this.neighbours(around, -1)) {
        before.push(located);
        if (located.sentence.start <= start) break;
      }
    }
    const passage = [...before.reverse(), around];
    if (end > endOfGap(around.sentence)) {
      for await (const located of this.neighbours(around, 1)) {
        passage.push(located);
        if (endOfGap(located.sentence) >= end) break;
      }
    }
    return passage;
  }
}

/** The sentence of a passage that holds an offset. */
export function holderOf(passage: readonly Located[], offset: number): Located {
  const sentences = passage.map(({ sentence }) => sentence);
  return passage[indexAt(sentences, offset)]!;
}
