import type { Sentence } from "../../shared/sentence.ts";
import type { Passage } from "../../shared/edits/passage.ts";
import { pacer } from "../text/pacer.ts";
import { countShard, coveredBy, sentenceId, withOverlay } from "./shard.ts";
import type { ShardStore } from "./shard-store.ts";
import { holderOf, type Located, Snapshot } from "./snapshot.ts";
import { applyChange, type Collections, refOf, shardOf, type ShardState, type State } from "./state.ts";
import type { Change, Collection, ItemOf, Settings, Shard } from "./stored.ts";
import { withUsedNames } from "./used-names.ts";

/** An edit that changes more sentences than this writes whole shard files, and the journal only names them. */
const MAX_JOURNALLED_SENTENCES = 500;

/** An edit in the making: its changes, and their inverse. Nothing happens to the project until it is committed. */
export class Draft {
  readonly changes: Change[] = [];
  readonly inverse: Change[] = [];
  readonly #store: ShardStore;
  #state: State;
  #journalled = 0;

  constructor(state: State, store: ShardStore) {
    this.#state = state;
    this.#store = store;
  }

  /** The project with the changes so far. */
  get state(): State {
    return this.#state;
  }

  get snapshot(): Snapshot {
    return new Snapshot(this.#state, this.#store);
  }

  /** Replaces the sentences of a passage. One that a split has made goes into the shard of the one that was split. */
  async putPassage(before: readonly Located[], after: Passage): Promise<void> {
    const kept = new Set(before.map(({ sentence }) => sentence));
    const ids = new Set(after.map(sentenceId));
    const put = after.filter((sentence) => !kept.has(sentence));
    const putByShard = Map.groupBy(put, (sentence) => holderOf(before, sentence.start).shard);
    for (const [shard, held] of Map.groupBy(before, (located) => located.shard)) {
      const remove = held.map(({ sentence }) => sentenceId(sentence)).filter((id) => !ids.has(id));
      await this.putSentences(shard.id, putByShard.get(shard) ?? [], remove);
    }
  }

  async putSentences(id: number, put: Sentence[], remove: string[] = []): Promise<void> {
    if (put.length + remove.length === 0) return;
    const shard = shardOf(this.#state, id);
    const before = await this.#store.read(shard);
    const overlay = new Map<string, Sentence | null>(remove.map((removed) => [removed, null]));
    for (const sentence of put) overlay.set(sentenceId(sentence), sentence);
    const after = withOverlay(before, overlay);
    this.#journalled += overlay.size;
    if (this.#journalled > MAX_JOURNALLED_SENTENCES) return this.putShard(id, after);

    const old = before.sentences.filter(coveredBy(overlay));
    const oldIds = new Set(old.map(sentenceId));
    const added = put.map(sentenceId).filter((putId) => !oldIds.has(putId));
    this.#add(
      { kind: "sentences", shard: id, put, remove, counts: countShard(after) },
      { kind: "sentences", shard: id, put: old, remove: added, counts: shard.counts },
    );
    this.#defineNames(put);
  }

  async putShard(id: number, content: Shard): Promise<void> {
    const old = this.#state.shards.find((shard) => shard.id === id);
    const inverse: Change = old ? await this.#restoring(old) : { kind: "remove-shard", shard: id };
    const shard = await this.#store.write(id, content, this.#state.seq + 1);
    if (old) this.#store.replace(old, shard, content);
    this.#add({ kind: "put-shard", shard }, inverse);
    this.#defineNames(content.sentences);
  }

  putSettings(put: Partial<Settings>): void {
    const old = Object.entries({ wordLists: null, ...this.#state.settings }).filter(([key]) => key in put);
    this.#add({ kind: "settings", put }, { kind: "settings", put: Object.fromEntries(old) });
  }

  put<Kind extends Collection>(kind: Kind, put: ItemOf<Kind>[], remove: string[] = []): void {
    if (put.length + remove.length === 0) return;
    const items = (this.#state as Collections)[kind];
    const ids = [...put.map(({ id }) => id), ...remove];
    const old = ids.flatMap((id) => items.get(id) ?? []);
    this.#add(
      { kind, put, remove } as Change,
      { kind, put: old, remove: ids.filter((id) => !items.has(id)) } as Change,
    );
  }

  /** Repeats changes from the journal. Suggestions may have come since they were made, so counts are taken anew. */
  async repeat(changes: readonly Change[]): Promise<void> {
    const pause = pacer();
    for (const change of changes) {
      await pause();
      const next = applyChange(this.#state, change);
      const counted =
        change.kind === "sentences"
          ? { ...change, counts: countShard(await this.#store.read(shardOf(next, change.shard))) }
          : change;
      this.#state = applyChange(this.#state, counted);
      this.changes.push(counted);
    }
  }

  async #restoring(shard: ShardState): Promise<Change> {
    if (shard.overlay.size === 0) return { kind: "put-shard", shard: refOf(shard) };
    return {
      kind: "put-shard",
      shard: await this.#store.write(shard.id, await this.#store.read(shard), this.#state.seq),
    };
  }

  #defineNames(sentences: readonly Sentence[]): void {
    const { schema } = this.#state.settings;
    const extended = withUsedNames(schema, sentences);
    if (extended !== schema) this.putSettings({ schema: extended });
  }

  #add(change: Change, inverse: Change): void {
    this.#state = applyChange(this.#state, change);
    this.changes.push(change);
    this.inverse.unshift(inverse);
  }
}
