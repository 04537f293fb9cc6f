// Spreads batches over several model processes. Half of the search is JavaScript, which one process runs on one core.
import { BATCH_SENTENCES } from "../api/extractor.ts";
import type { ModelProcess } from "../model-process/client.ts";
import { startModels } from "./models.ts";

/** Fewer sentences than this do not repay another process. */
const MIN_BATCH = 32;

/** A process starts only when those before it are busy. */
export class ModelPool implements Disposable {
  readonly size: number;
  readonly #processes = new DisposableStack();
  readonly #idle: ModelProcess[];
  readonly #waiting: ((models: ModelProcess) => void)[] = [];

  /** The processes share `threads` between them. */
  constructor(threads: number, maxProcesses: number) {
    this.size = Math.min(threads, maxProcesses);
    this.#idle = Array.from({ length: this.size }, (_, index) =>
      this.#processes.use(startModels(Math.floor((threads + index) / this.size), true)),
    );
  }

  /** The size of batches that gives every process the same share of these sentences. */
  batchSize(sentences: number): number {
    const turns = Math.max(1, Math.ceil(sentences / (BATCH_SENTENCES * this.size)));
    return Math.max(MIN_BATCH, Math.ceil(sentences / (turns * this.size)));
  }

  async use<Result>(work: (models: ModelProcess) => Promise<Result>): Promise<Result> {
    const models = this.#idle.pop() ?? (await new Promise<ModelProcess>((resolve) => this.#waiting.push(resolve)));
    try {
      return await work(models);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(models);
      else this.#idle.push(models);
    }
  }

  [Symbol.dispose](): void {
    this.#processes.dispose();
  }
}
