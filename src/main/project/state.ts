import type { Counts } from "../../shared/contract/views.ts";
import { STARTER } from "../../shared/extractor-version.ts";
import { type Overlay, sentenceId, sentenceNotFound } from "./shard.ts";
import type {
  Catalog,
  Change,
  Collection,
  Entry,
  ItemOf,
  Manifest,
  Settings,
  ShardCounts,
  ShardRef,
  Step,
} from "./stored.ts";
import { withStep } from "./undo-limit.ts";

/** A shard as it is now: its file, and what the journal has changed since. `counts` includes those changes. */
export interface ShardState extends ShardRef {
  readonly overlay: Overlay;
}

export type Collections = { readonly [Kind in Collection]: ReadonlyMap<string, ItemOf<Kind>> };

/** A project after some journal entry, without the content of its shard files. It is never mutated. */
export interface State extends Collections {
  readonly seq: number;
  /** In document order, which is that of their ids. */
  readonly shards: readonly ShardState[];
  readonly settings: Settings;
  readonly undo: readonly Step[];
  readonly redo: readonly Step[];
}

export const EMPTY_CATALOG: Catalog = {
  schema: { labels: [], types: [], attributes: [], guidelines: "" },
  terms: [],
  extractors: { current: STARTER, versions: [], made: 0 },
  entities: [],
};

export function unchanged(shard: ShardRef): ShardState {
  return { ...shard, overlay: new Map() };
}

export function refOf({ id, file, counts }: ShardState): ShardRef {
  return { id, file, counts };
}

function byId<Item extends { id: string }>(items: readonly Item[] = []): Map<string, Item> {
  return new Map(items.map((item) => [item.id, item]));
}

export function stateAt(
  { seq, shards, undo, redo }: Manifest,
  { entities, examples, rules, ...settings }: Catalog,
): State {
  const collections = { entities: byId(entities), examples: byId(examples), rules: byId(rules) };
  return { seq, shards: shards.map(unchanged), settings, ...collections, undo, redo };
}

export function shardOf(state: State, id: number): ShardState {
  const shard = state.shards.find((candidate) => candidate.id === id);
  if (!shard) throw sentenceNotFound();
  return shard;
}

export function countsOf(shards: readonly ShardRef[]): Counts {
  const sum = (key: keyof ShardCounts): number => shards.reduce((total, { counts }) => total + counts[key], 0);
  return {
    documents: sum("documents"),
    sentences: sum("sentences"),
    reviewed: sum("reviewed"),
    triplets: { accepted: sum("accepted"), suggested: sum("suggested"), rejected: sum("rejected") },
  };
}

export function applyEntry(state: State, entry: Entry): State {
  const next = { ...entry.changes.reduce(applyChange, state), seq: entry.seq };
  const { undo, redo } = state;
  switch (entry.kind) {
    case "edit":
      return { ...next, undo: withStep(undo, entry.step), redo: [] };
    case "undo":
      return { ...next, undo: undo.slice(0, -1), redo: redo.concat(undo.slice(-1)) };
    case "redo":
      return { ...next, undo: undo.concat(redo.slice(-1)), redo: redo.slice(0, -1) };
    case "automatic":
      return next;
  }
}

export function applyChange(state: State, change: Change): State {
  switch (change.kind) {
    case "sentences": {
      const shard = shardOf(state, change.shard);
      const overlay = new Map(shard.overlay);
      for (const id of change.remove) overlay.set(id, null);
      for (const sentence of change.put) overlay.set(sentenceId(sentence), sentence);
      const changed = { ...shard, overlay, counts: change.counts };
      return { ...state, shards: state.shards.map((other) => (other === shard ? changed : other)) };
    }
    case "put-shard": {
      const others = state.shards.filter(({ id }) => id !== change.shard.id);
      return { ...state, shards: [...others, unchanged(change.shard)].sort((a, b) => a.id - b.id) };
    }
    case "remove-shard":
      return { ...state, shards: state.shards.filter(({ id }) => id !== change.shard) };
    case "entities":
    case "examples":
    case "rules": {
      const items = new Map<string, ItemOf<Collection>>(state[change.kind]);
      for (const id of change.remove) items.delete(id);
      for (const item of change.put) items.set(item.id, item);
      return { ...state, [change.kind]: items };
    }
    case "settings":
      return { ...state, settings: { ...state.settings, ...change.put } };
  }
}
