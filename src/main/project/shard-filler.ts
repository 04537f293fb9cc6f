import type { AnnotatedDocument } from "../../shared/document.ts";
import type { Sentence } from "../../shared/sentence.ts";
import type { Draft } from "./draft.ts";
import { keyOf } from "./shard.ts";
import type { Shard } from "./stored.ts";

const SHARD_BYTES = 1_000_000;

/** A sentence never moves to another shard, so one that has few triplets yet is counted as if it had three. */
function expectedBytes({ text, gap, triplets, mentions }: Sentence): number {
  return 100 + text.length + gap.length + 300 * Math.max(3, triplets.length) + 120 * mentions.length;
}

/** Appends documents to a draft, in new shards. */
export class ShardFiller {
  /** The key of the first sentence that was written. */
  first: string | undefined;
  readonly #draft: Draft;
  readonly #pause: () => Promise<void>;
  #shard: Shard = { documents: [], sentences: [] };
  #bytes = 0;

  /** `pause` is awaited after each shard. */
  constructor(draft: Draft, pause: () => Promise<void>) {
    this.#draft = draft;
    this.#pause = pause;
  }

  async add({ header, sentences }: AnnotatedDocument): Promise<void> {
    for (const sentence of sentences) {
      if (this.#bytes >= SHARD_BYTES) await this.flush();
      if (this.#shard.documents.at(-1) !== header) {
        this.#shard.documents.push(header);
        // Metadata counts for half a shard at most, since each shard of a long document repeats it.
        this.#bytes += Math.min(JSON.stringify(header).length, SHARD_BYTES / 2);
      }
      this.#shard.sentences.push(sentence);
      this.#bytes += expectedBytes(sentence);
    }
  }

  async flush(): Promise<void> {
    const [sentence] = this.#shard.sentences;
    if (!sentence) return;
    const id = (this.#draft.state.shards.at(-1)?.id ?? 0) + 1;
    await this.#draft.putShard(id, this.#shard);
    this.first ??= keyOf(id, sentence);
    this.#shard = { documents: [], sentences: [] };
    this.#bytes = 0;
    await this.#pause();
  }
}
