import { newId } from "../text/ids.ts";
import { writeJson } from "./json-file.ts";
import { pathIn } from "./layout.ts";
import type { Checkpoint } from "./load.ts";
import type { ShardStore } from "./shard-store.ts";
import { refOf, type State } from "./state.ts";
import { Catalog, type FileRef, FORMAT, Manifest, type ShardRef } from "./stored.ts";

const CATALOG_PARTS = ["settings", "entities", "examples", "rules"] as const;

export function writeFirstManifest(folder: string): Promise<unknown> {
  const manifest: Manifest = { format: FORMAT, time: Date.now(), seq: 0, purged: 0, shards: [], undo: [], redo: [] };
  return writeJson(pathIn(folder, "manifest"), Manifest, manifest);
}

/** Writes what has changed since the previous checkpoint, if there is one. The manifest comes last, and commits it. */
export async function writeCheckpoint(
  folder: string,
  store: ShardStore,
  state: State,
  previous: Checkpoint | undefined,
  fields: Pick<Manifest, "purged" | "cursor">,
): Promise<Checkpoint> {
  const { seq } = state;
  const shards: ShardRef[] = [];
  for (const shard of state.shards) {
    if (shard.overlay.size === 0 && !store.faulty.has(shard.file.name)) {
      shards.push(refOf(shard));
      continue;
    }
    const content = await store.read(shard);
    const written = await store.write(shard.id, content, seq);
    store.replace(shard, written, content);
    shards.push(written);
  }
  const isCatalogSame = previous && CATALOG_PARTS.every((part) => previous.state[part] === state[part]);
  const catalog = isCatalogSame ? previous.manifest.catalog : await writeCatalog(folder, state);
  const steps = { undo: [...state.undo], redo: [...state.redo] };
  const manifest: Manifest = { format: FORMAT, time: Date.now(), seq, ...fields, shards, catalog, ...steps };
  await writeJson(pathIn(folder, "manifest"), Manifest, manifest);
  return { manifest, state };
}

async function writeCatalog(folder: string, { seq, settings, entities, examples, rules }: State): Promise<FileRef> {
  const name = `catalog-${newId()}.json`;
  const catalog = {
    ...settings,
    entities: [...entities.values()],
    examples: [...examples.values()],
    rules: [...rules.values()],
  };
  return { name, ...(await writeJson(pathIn(folder, "shards", name), Catalog, catalog)), seq };
}

/** Moves a state onto a checkpoint's files. Only what was edited while the checkpoint was written stays an overlay. */
export function rebase(state: State, checkpoint: Checkpoint): State {
  const written = new Map(
    checkpoint.state.shards.map((from, index) => [from.file, { from, to: checkpoint.manifest.shards[index]!.file }]),
  );
  const shards = state.shards.map((shard) => {
    const { from, to } = written.get(shard.file) ?? {};
    if (!from || !to || to === shard.file) return shard;
    const overlay = new Map(shard.overlay.entries().filter(([id, sentence]) => from.overlay.get(id) !== sentence));
    return { ...shard, file: to, overlay };
  });
  return { ...state, shards };
}
