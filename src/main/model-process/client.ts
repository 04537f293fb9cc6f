import { type BirpcReturn, createBirpc } from "birpc";
import { TercetError } from "../../shared/error.ts";
import type { JobOptions } from "../../shared/progress.ts";
import { ensureModel, type ModelStore } from "../models/download.ts";
import { languageModelNamed } from "../models/own-language-model.ts";
import { runtimeProblem } from "../models/runtime-support.ts";
import { encodersNeeded } from "./encoders-needed.ts";
import {
  cancellation,
  type ChildCalls,
  type Kind,
  LANGUAGE_MODELS_OF,
  type ModelChannel,
  type ParentCalls,
  type RequestOf,
  type ResultOf,
  type StartModelProcess,
} from "./protocol.ts";

export interface ModelProcessOptions extends ModelStore {
  readonly start: StartModelProcess;
  /** By default, one per core. */
  readonly threads?: number;
  /** Lets a window's painting come first when the cores are busy. */
  readonly lowPriority?: boolean;
  /** No sentence will come twice, so its features are not kept. */
  readonly singlePass?: boolean;
}

interface Child {
  readonly channel: ModelChannel;
  readonly rpc: BirpcReturn<ChildCalls, ParentCalls>;
}

/** Owns the model process: starts it when there is work, and again if it has died. */
export class ModelProcess {
  readonly #options: ModelProcessOptions;
  readonly #listeners = new Map<number, JobOptions["onProgress"]>();
  readonly #closing = new AbortController();
  #child?: Child;
  #nextId = 0;

  constructor(options: ModelProcessOptions) {
    this.#options = options;
  }

  /** Downloads the models first, if this machine lacks them. */
  async run<K extends Kind>(
    kind: K,
    request: RequestOf<K>,
    options: JobOptions & { background?: boolean } = {},
  ): Promise<ResultOf<K>> {
    const { onProgress, background = false } = options;
    const signal = AbortSignal.any([this.#closing.signal, options.signal ?? []].flat());
    const problem = runtimeProblem();
    if (problem) throw new TercetError("model-process-stopped", problem);
    for (const model of await encodersNeeded(kind, request)) {
      await ensureModel(model, this.#options, { signal, onProgress });
    }
    for (const name of LANGUAGE_MODELS_OF[kind]?.(request) ?? []) {
      await ensureModel(languageModelNamed(name), this.#options, { signal, onProgress });
    }
    if (signal.aborted) throw cancellation();

    const { rpc } = (this.#child ??= this.#start());
    const id = this.#nextId++;
    const cancel = (): void => void rpc.cancel(id).catch(() => {});
    signal.addEventListener("abort", cancel);
    this.#listeners.set(id, onProgress);
    try {
      const answer = await rpc.run({ id, kind, request, background });
      if ("result" in answer) return answer.result as ResultOf<K>;
      const { code, message } = answer.failure;
      throw code ? new TercetError(code, message) : new Error(message);
    } finally {
      signal.removeEventListener("abort", cancel);
      this.#listeners.delete(id);
    }
  }

  /** Ends the process, and cancels its jobs and downloads. */
  close(): void {
    this.#child?.rpc.$close(cancellation());
    this.#child?.channel.kill();
    this.#closing.abort();
  }

  #start(): Child {
    const { start, modelsDir, threads, lowPriority, singlePass } = this.#options;
    const channel = start({
      ORT_DISABLE_TELEMETRY: "1",
      TERCET_MODELS: modelsDir,
      TERCET_THREADS: String(threads ?? ""),
      TERCET_SINGLE_PASS: singlePass ? "1" : "",
      TERCET_LOW_PRIORITY: lowPriority ? "1" : "",
    });
    const rpc = createBirpc<ChildCalls, ParentCalls>(
      { progress: (id, progress) => this.#listeners.get(id)?.(progress) },
      {
        post: (message) => channel.send(message),
        on: (listener) => channel.onMessage(listener),
        eventNames: ["cancel"],
        timeout: -1,
      },
    );
    channel.onExit((reason) => {
      if (this.#child?.rpc === rpc) this.#child = undefined;
      const message = `The model process stopped (${reason}). Your edits are safe; it restarts when you try again.`;
      rpc.$close(new TercetError("model-process-stopped", message));
    });
    return { channel, rpc };
  }
}
