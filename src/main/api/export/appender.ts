// Creating many small files takes the system as long as we take to make their text, so a second thread does it.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { ExportPiece } from "../../../shared/contract/documents.ts";
import { throwIfCancelled } from "../../text/pacer.ts";

/** Fewer files than this are written in a few milliseconds, sooner than a thread starts. */
const MANY_FILES = 50;

/** The thread runs this from its source, so it can use nothing else of this file. */
function appendPieces(folder: string, pieces: readonly ExportPiece[]): void {
  const { appendFileSync, mkdirSync } = process.getBuiltinModule("node:fs");
  const path = process.getBuiltinModule("node:path");
  for (const inner of new Set(pieces.map(({ file }) => path.dirname(file)))) {
    mkdirSync(path.join(folder, inner), { recursive: true });
  }
  for (const { file, text } of pieces) appendFileSync(path.join(folder, file), text);
}

const THREAD = `
  const { parentPort, workerData } = process.getBuiltinModule("node:worker_threads");
  parentPort.on("message", (pieces) => parentPort.postMessage((${appendPieces.toString()})(workerData, pieces)));
`;

/** Appends text to the files under a folder, while the caller makes the next. Once disposed, it writes no more. */
export class Appender implements AsyncDisposable {
  readonly #folder: string;
  readonly #signal: AbortSignal | undefined;
  #worker?: Worker;
  #appended?: Promise<unknown>;

  constructor(folder: string, signal?: AbortSignal) {
    this.#signal = signal;
    this.#folder = folder;
  }

  /** Waits for the pieces before these, and may return before these are written. */
  async append(pieces: readonly ExportPiece[]): Promise<void> {
    await this.settled();
    if (pieces.length < MANY_FILES) return appendPieces(this.#folder, pieces);
    this.#worker ??= new Worker(THREAD, { eval: true, execArgv: [], workerData: this.#folder });
    this.#appended = once(this.#worker, "message", { signal: this.#signal });
    // A failure can come before anyone waits for it.
    this.#appended.catch(() => {});
    this.#worker.postMessage(pieces);
  }

  /** Waits until everything is written, and throws what the system refused. */
  async settled(): Promise<void> {
    try {
      await this.#appended;
    } finally {
      throwIfCancelled(this.#signal);
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#worker?.terminate();
  }
}
