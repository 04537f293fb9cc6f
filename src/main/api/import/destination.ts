import { counted } from "../../../shared/wording.ts";
import type { AnnotatedDocument } from "../../../shared/document.ts";
import { merge } from "../../formats/merge.ts";
import { Namer, type RemarkLog } from "../../formats/reading.ts";
import type { Draft } from "../../project/draft.ts";
import { keyOf, sentenceId } from "../../project/shard.ts";
import { ShardFiller } from "../../project/shard-filler.ts";
import { shardOf } from "../../project/state.ts";
import { documentIn, type ShardRange } from "./document-index.ts";

/** New documents wait for this many sentences, since the next records often say more about them. */
const FRESH_SENTENCES = 700;

/** Additions to stored documents wait for this many sentences, since each round rewrites the shards that it touches. */
const PENDING_SENTENCES = 20_000;

/** The range of a document that is being stored. */
const UNSETTLED: ShardRange = [0, 0];

/** Puts documents into a draft. One that is there already gains the annotations that it lacks. */
export class Destination implements AsyncDisposable {
  triplets = 0;
  /** Of the documents that the project had before: those that changed, and those that were met again. */
  readonly updated = new Set<string>();
  readonly met = new Set<string>();

  readonly #draft: Draft;
  readonly #log: RemarkLog;
  readonly #pause: () => Promise<void>;
  readonly #filler: ShardFiller;
  readonly #before: ReadonlyMap<string, ShardRange>;
  readonly #stored = new Map<string, ShardRange>();
  readonly #fresh = new Map<string, AnnotatedDocument>();
  readonly #pending = new Map<string, AnnotatedDocument[]>();
  readonly #waiting = { fresh: 0, pending: 0 };
  #firstChanged: string | undefined;
  /** The next documents are read while the last are flushed to disk. */
  #storing = Promise.resolve();

  constructor(draft: Draft, before: ReadonlyMap<string, ShardRange>, log: RemarkLog, pause: () => Promise<void>) {
    this.#draft = draft;
    this.#before = before;
    this.#log = log;
    this.#pause = pause;
    this.#filler = new ShardFiller(draft, pause);
  }

  /** The key of the first new sentence, or else of the first that changed. */
  get first(): string | undefined {
    return this.#filler.first ?? this.#firstChanged;
  }

  /** `id` is that of the document that it belongs to, which has the same text. */
  async add(document: AnnotatedDocument, id: string): Promise<void> {
    const fresh = this.#fresh.get(id);
    if (fresh) {
      this.#fresh.set(id, this.#merged(fresh, document));
    } else if (this.#rangeOf(id)) {
      if (this.#before.has(id)) this.met.add(id);
      if (!this.#pending.has(id)) this.#pending.set(id, []);
      this.#pending.get(id)!.push(document);
      if ((this.#waiting.pending += document.sentences.length) >= PENDING_SENTENCES) await this.flush();
    } else {
      if (this.#waiting.fresh >= FRESH_SENTENCES) await this.#storeFresh();
      this.#fresh.set(id, document);
      this.#waiting.fresh += document.sentences.length;
      for (const { triplets } of document.sentences) this.triplets += triplets.length;
    }
  }

  async flush(): Promise<void> {
    await this.#storeFresh();
    await this.#storing;
    await this.#filler.flush();
    const byShard = Map.groupBy(this.#pending.keys(), (id) => this.#rangeOf(id)![0]);
    // A document that began in an earlier shard may go on in this one.
    const changed = new Map<string, AnnotatedDocument>();
    for (const { id: shard } of this.#draft.state.shards) {
      for (const id of byShard.get(shard) ?? []) {
        const stored = await documentIn(this.#draft.snapshot, id, this.#rangeOf(id)!);
        const merged = this.#pending.get(id)!.reduce((document, other) => this.#merged(document, other), stored);
        if (merged !== stored) changed.set(id, merged);
        if (merged !== stored && this.#before.has(id)) this.updated.add(id);
        await this.#pause();
      }
      if (changed.size > 0) await this.#rewrite(shard, changed);
      for (const id of changed.keys()) if (this.#rangeOf(id)![1] <= shard) changed.delete(id);
    }
    this.#pending.clear();
    this.#waiting.pending = 0;
  }

  /** A draft that is given up must not be written to any more. */
  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.allSettled([this.#storing]);
  }

  #rangeOf(id: string): ShardRange | undefined {
    return this.#before.get(id) ?? this.#stored.get(id);
  }

  #merged(document: AnnotatedDocument, other: AnnotatedDocument): AnnotatedDocument {
    const { document: merged, triplets, repeats, conflicts } = merge(document, other);
    this.triplets += triplets;
    const { id, name } = document.header;
    // A name that is a hash would tell the user nothing.
    const place = Namer.mayHaveGiven(name) ? JSON.stringify(`${document.sentences[0]!.text.slice(0, 60)}…`) : name;
    if (conflicts > 0)
      this.#log.problem(
        `${place}: ${counted(conflicts, "annotation")} kept as before, with another status, label, type or attribute.`,
      );
    if (repeats > 0 && !this.#before.has(id))
      this.#log.problem(`${place}: ${counted(repeats, "triplet")} repeated, and kept once.`);
    return merged;
  }

  async #storeFresh(): Promise<void> {
    await this.#storing;
    const documents = [...this.#fresh.values()];
    for (const id of this.#fresh.keys()) this.#stored.set(id, UNSETTLED);
    this.#fresh.clear();
    this.#waiting.fresh = 0;
    this.#storing = this.#store(documents);
    // A failure is thrown where this is next awaited.
    this.#storing.catch(() => {});
  }

  async #store(documents: readonly AnnotatedDocument[]): Promise<void> {
    const openShard = (): number => (this.#draft.state.shards.at(-1)?.id ?? 0) + 1;
    for (const document of documents) {
      const first = openShard();
      await this.#filler.add(document);
      this.#stored.set(document.header.id, [first, openShard()]);
    }
  }

  async #rewrite(id: number, changed: ReadonlyMap<string, AnnotatedDocument>): Promise<void> {
    const content = await this.#draft.snapshot.read(shardOf(this.#draft.state, id));
    const held = content.documents.flatMap((header) => changed.get(header.id) ?? []);
    if (held.length === 0) return;
    const replacements = new Map(
      held.flatMap(({ sentences }) => sentences).map((sentence) => [sentenceId(sentence), sentence]),
    );
    const sentences = content.sentences.map((sentence) => replacements.get(sentenceId(sentence)) ?? sentence);
    const first = sentences.find((sentence, index) => sentence !== content.sentences[index]);
    this.#firstChanged ??= first && keyOf(id, first);
    await this.#draft.putShard(id, {
      documents: content.documents.map((header) => changed.get(header.id)?.header ?? header),
      sentences,
    });
  }
}
