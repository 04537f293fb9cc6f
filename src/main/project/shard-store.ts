import { setFlagsFromString } from "node:v8";
import { LRUCache } from "lru-cache";
import { TercetError } from "../../shared/error.ts";
import { newId } from "../text/ids.ts";
import { type IndexKind, readIndex, writeIndex } from "./index-files.ts";
import { readJson, writeJson } from "./json-file.ts";
import { pathIn } from "./layout.ts";
import { documentRows, foldedText } from "./outline-rows.ts";
import { isDamage, rebuildShard, skipDamage } from "./recovery.ts";
import { readPart, SHARD_FORMAT } from "./shard-file.ts";
import { countShard, type Overlay, withOverlay } from "./shard.ts";
import type { ShardState } from "./state.ts";
import type { Shard, ShardRef } from "./stored.ts";
import { saving } from "./system-error.ts";

/** In bytes of files; in memory they take about two and a half times as much. */
const CACHE_BYTES = 128_000_000;

/** Whoever wants more of a shard's sentences than this will probably be back for the rest. */
const MAX_PART_SENTENCES = 50;

// With memory to spare, V8 lets the heap reach four times what is in use before it collects: gigabytes, for a large project.
setFlagsFromString("--heap-growing-percent=30");

interface Loaded {
  readonly file: Shard;
  /** The file with the overlay that was last asked for. */
  latest?: { readonly overlay: Overlay; readonly shard: Shard };
}

/** Reads shard files on demand and keeps the recently used ones. */
export class ShardStore {
  /** The files that were found damaged, or without an index. The next checkpoint replaces them. */
  readonly faulty = new Set<string>();
  /** The id of a shard in which each document was lately seen. */
  readonly recentDocuments = new LRUCache<string, number>({ max: 1000 });
  readonly #folder: string;
  readonly #notices: Set<string>;
  readonly #cache = new LRUCache<string, Promise<Loaded>>({ maxSize: CACHE_BYTES });

  constructor(folder: string, notices: Set<string>) {
    this.#folder = folder;
    this.#notices = notices;
  }

  async read(shard: ShardState): Promise<Shard> {
    const { file, overlay } = shard;
    let loading = this.#cache.get(file.name);
    if (!loading) {
      loading = this.#load(shard);
      this.#cache.set(file.name, loading, { size: file.bytes });
      loading.catch(() => this.#cache.delete(file.name));
    }
    const loaded = await loading;
    if (loaded.latest?.overlay !== overlay) loaded.latest = { overlay, shard: withOverlay(loaded.file, overlay) };
    return loaded.latest.shard;
  }

  /** The shard with only the sentences at `indexes`. A few of them are read without loading the others. */
  async readPart(shard: ShardState, indexes: readonly number[]): Promise<Shard> {
    const { file, overlay } = shard;
    if (overlay.size === 0 && !this.#cache.has(file.name) && indexes.length <= MAX_PART_SENTENCES) {
      const part = await readPart(pathIn(this.#folder, "shards", file.name), file, indexes).catch(skipDamage);
      if (part) return part;
    }
    const { documents, sentences } = await this.read(shard);
    return { documents, sentences: indexes.map((index) => sentences[index]!) };
  }

  /** Nothing if the shard has been edited since its file was written, or if the index file is unusable. */
  async readIndex({ file, overlay }: ShardState, kind: IndexKind): Promise<string | undefined> {
    if (overlay.size > 0) return undefined;
    const content = await readIndex(this.#folder, file, kind);
    if (content === undefined) this.faulty.add(file.name);
    return content;
  }

  /** Writes a new file, which is no part of the project until a journal entry or the manifest names it. */
  write(id: number, content: Shard, seq: number): Promise<ShardRef> {
    const name = `${id}-${newId()}.json`;
    return saving(this.#folder, async () => {
      const file = { name, ...(await writeJson(pathIn(this.#folder, "shards", name), SHARD_FORMAT, content)), seq };
      await writeIndex(this.#folder, file, "text", foldedText(content));
      await writeIndex(this.#folder, file, "outline", JSON.stringify(documentRows(content)));
      return { id, file, counts: countShard(content) };
    });
  }

  /** Lets a file that has just been written take the place of an older one in the cache. */
  replace(old: ShardRef, { file }: ShardRef, content: Shard): void {
    this.#cache.delete(old.file.name);
    this.#cache.set(file.name, Promise.resolve({ file: content }), { size: file.bytes });
  }

  /** Frees the memory of every other file. */
  keepOnly(shards: readonly ShardRef[]): void {
    const names = new Set(shards.map(({ file }) => file.name));
    for (const name of Array.from(this.#cache.keys())) if (!names.has(name)) this.#cache.delete(name);
  }

  async #load(shard: ShardRef): Promise<Loaded> {
    const { name, checksum } = shard.file;
    try {
      return { file: await readJson(pathIn(this.#folder, "shards", name), SHARD_FORMAT, checksum) };
    } catch (error) {
      if (!isDamage(error)) throw error;
      const file = await rebuildShard(this.#folder, shard);
      const message = file
        ? `${error.message} Its content was recovered in full from the backups.`
        : `${error.message} No backup holds its ${shard.counts.sentences} sentences: restore the file from a copy.`;
      this.#notices.add(message);
      if (!file) {
        // No checkpoint could replace it, and none should fail for trying.
        this.faulty.delete(name);
        throw new TercetError("damaged-file", message);
      }
      this.faulty.add(name);
      return { file };
    }
  }
}
