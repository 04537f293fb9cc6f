// Continues a prompt along many branches at once. A branch costs only its own tokens.
import { TercetError } from "../../shared/error.ts";
import type { Program } from "../nn/program.ts";
import { attentionFeeds, rowsPerSlot } from "./cached-attention.ts";
import { type Llama, MAX_POSITIONS } from "./llama.ts";

/** The next tokens that a step lists. */
export const TOP_TOKENS = 64;
/** A native run cannot be cancelled, so it takes at most this many tokens. */
const RUN_TOKENS = 192;
/** A run is padded to its longest sequence, and takes none that is shorter than this share of it. */
const MIN_FILL = 0.7;
/** The pool is one allocation, which Electron limits. */
const MAX_POOL_BYTES = 1e9;

export type Outputs = "fresh" | "topTokens" | "topLogProbs" | "asked" | "logProbs";

/** A text that the decoder has read, as the pool's slots of its tokens. It never changes. */
export type Branch = readonly number[];

export interface Extension {
  readonly from: Branch;
  /** At least one. */
  readonly tokens: readonly number[];
}

export interface Step {
  readonly branch: Branch;
  /** The likeliest next tokens, the best first. */
  readonly top: Record<"tokens" | "logProbs", Float32Array>;
  /** By token, if asked for. */
  readonly logProbs?: Float32Array;
}

export interface Scoring {
  readonly from: Branch;
  /** At least one token, which is read before the continuation. */
  readonly context: readonly number[];
  readonly continuation: readonly number[];
}

interface Reading {
  branch: Branch;
  pending: readonly number[];
  /** The tokens whose log-probabilities are wanted, one after each of the last tokens. */
  readonly asked: readonly number[];
  readonly answers: number[];
  next?: Omit<Step, "branch">;
}

export class Decoder {
  /** The prompt. */
  root: Branch;
  readonly #llama: Llama;
  readonly #program: Program<Outputs>;
  readonly #slotSize: number;
  #pool: Float32Array;
  #used: number;

  /** `prompt` is what `keysAndValues` gave. */
  constructor(llama: Llama, program: Program<Outputs>, prompt: Float32Array = new Float32Array()) {
    this.#llama = llama;
    this.#program = program;
    this.#slotSize = rowsPerSlot(llama) * llama.headWidth;
    this.#used = prompt.length / this.#slotSize;
    // The system gives memory only to the pages that are written.
    this.#pool = new Float32Array(MAX_POSITIONS * this.#slotSize);
    this.#pool.set(prompt);
    this.root = Array.from({ length: this.#used }, (_, slot) => slot);
  }

  /** Of all that has been read. */
  keysAndValues(): Float32Array {
    return this.#pool.slice(0, this.#used * this.#slotSize);
  }

  async extend(extensions: readonly Extension[], { full = false } = {}): Promise<Step[]> {
    const readings = extensions.map(({ from, tokens }): Reading => ({
      branch: from,
      pending: tokens,
      asked: [0],
      answers: [],
    }));
    await this.#read(readings, true, full);
    return readings.map(({ branch, next }) => ({ branch, ...next! }));
  }

  /** The log-probability of each token of each continuation. Nothing of them is kept. */
  async score(scorings: readonly Scoring[]): Promise<number[][]> {
    const readings = scorings.map(({ from, context, continuation }): Reading => {
      const pending = continuation.length > 0 ? [...context, ...continuation.slice(0, -1)] : [];
      return { branch: from, pending, asked: continuation, answers: [] };
    });
    await this.#read(readings, false, false);
    return readings.map(({ answers }) => answers);
  }

  async #read(readings: readonly Reading[], keep: boolean, full: boolean): Promise<void> {
    if (readings.some(({ branch, pending }) => branch.length + pending.length > MAX_POSITIONS)) {
      throw new TercetError("bad-input", `The text is too long: the language model reads ${MAX_POSITIONS} tokens.`);
    }
    const open = readings
      .filter(({ pending }) => pending.length > 0)
      .sort((a, b) => b.pending.length - a.pending.length);
    for (let first = 0; first < open.length;) {
      const longest = open[first]!.pending.length;
      const batch = open
        .slice(first, first + Math.max(1, Math.floor(RUN_TOKENS / longest)))
        .filter(({ pending }) => pending.length >= MIN_FILL * longest);
      const used = this.#used;
      while (batch[0]!.pending.length > 0) await this.#run(batch, keep || longest > RUN_TOKENS, full);
      if (!keep) this.#used = used;
      first += batch.length;
    }
  }

  /** The longest comes first. */
  async #run(batch: readonly Reading[], keep: boolean, full: boolean): Promise<void> {
    const tokens = Math.min(RUN_TOKENS, batch[0]!.pending.length);
    const [ids, positions] = [new Int32Array(batch.length * tokens), new BigInt64Array(batch.length * tokens)];
    const reads = batch.flatMap((reading, row) =>
      reading.pending.slice(0, tokens).flatMap((token, at) => {
        const index = row * tokens + at;
        [ids[index], positions[index]] = [token, BigInt(reading.branch.length + at)];
        const asked = reading.asked[reading.asked.length - reading.pending.length + at];
        return asked === undefined ? [] : [{ reading, index, asked }];
      }),
    );
    const count = Math.max(1, reads.length);
    const ofReads = (key: "index" | "asked"): Int32Array => new Int32Array(count).map((_, at) => reads[at]?.[key] ?? 0);
    const { headWidth, config } = this.#llama;
    const { fresh, topTokens, topLogProbs, asked, logProbs } = await this.#program.run(
      {
        ...attentionFeeds(
          this.#llama,
          batch.map(({ branch }) => branch),
          tokens,
        ),
        pool: { shape: [this.#pool.length / headWidth, headWidth], data: this.#pool },
        ids: { shape: [batch.length, tokens], data: ids },
        positions: { shape: [batch.length, tokens], data: positions },
        read: { shape: [count], data: ofReads("index") },
        askedTokens: { shape: [count, 1], data: ofReads("asked") },
        top: { shape: [TOP_TOKENS], data: new Float32Array(TOP_TOKENS) },
      },
      ["topTokens", "topLogProbs", "asked", ...(keep ? ["fresh"] : []), ...(full ? ["logProbs"] : [])],
    );

    const part = (data: Float32Array, size: number, start: number, length = 1): Float32Array =>
      data.subarray(start * size, (start + length) * size);
    for (const [row, { reading }] of reads.entries()) {
      reading.answers.push(asked.data[row]!);
      reading.next = {
        top: { tokens: part(topTokens.data, TOP_TOKENS, row), logProbs: part(topLogProbs.data, TOP_TOKENS, row) },
        ...(full && { logProbs: part(logProbs.data, config.vocab_size, row) }),
      };
    }
    for (const [row, reading] of batch.entries()) {
      const length = Math.min(tokens, reading.pending.length);
      reading.pending = reading.pending.slice(length);
      if (keep)
        reading.branch = [...reading.branch, ...this.#keep(part(fresh.data, this.#slotSize, row * tokens, length))];
    }
  }

  /** Returns the new slots. */
  #keep(fresh: Float32Array): number[] {
    const start = this.#used * this.#slotSize;
    if (start + fresh.length > this.#pool.length) {
      const slots = Math.floor(Math.min(2 * this.#pool.length, MAX_POOL_BYTES / 4) / this.#slotSize);
      if (start + fresh.length > slots * this.#slotSize) {
        throw new TercetError("bad-input", `That is too much text at once: the language model keeps ${slots} tokens.`);
      }
      const larger = new Float32Array(slots * this.#slotSize);
      larger.set(this.#pool);
      this.#pool = larger;
    }
    this.#pool.set(fresh, start);
    return Array.from({ length: fresh.length / this.#slotSize }, () => this.#used++);
  }
}
