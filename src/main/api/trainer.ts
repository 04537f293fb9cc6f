import { setTimeout } from "node:timers/promises";
import { messageOf, TercetError } from "../../shared/error.ts";
import { extractorInUse, kindOf } from "../../shared/extractor-in-use.ts";
import { type ExtractorVersion, STARTER } from "../../shared/extractor-version.ts";
import type { JobOptions } from "../../shared/progress.ts";
import type { ModelProcess } from "../model-process/client.ts";
import type { Queue } from "../project/queue.ts";
import type { State } from "../project/state.ts";
import { type Basis, basisOf, retrain } from "./retrain.ts";
import type { Workspace } from "./workspace.ts";

/** A retraining is due after a fifth more sentences, but within these bounds. */
const GROWTH = 0.2;
const MIN_SENTENCES = 10;
const MAX_SENTENCES = 100;

/** It is also due once this many more or fewer synthetic examples are kept. */
const MIN_EXAMPLES = 20;

/** This many decided triplets count as one reviewed sentence, for whoever works through the table. */
const TRIPLETS_PER_SENTENCE = 3;

/** After an automatic run, the processor is left alone for this many times as long as it took. */
const REST = 2;

const NO_DECISIONS = { reviewed: 0, accepted: 0, rejected: 0 };

/** Whether enough has changed since the latest version of the kind in use, or since a later `attempt` that made none. */
export function isRetrainingDue(state: State, attempt?: Basis): boolean {
  const { settings } = state;
  const now = basisOf(state);
  // Each encoder has its own line of open versions, since each has its own open starter.
  const isInLine = (basis: Basis): boolean =>
    kindOf(basis) === now.kind && (now.kind === "labelled" || basis.multilingual === now.multilingual);
  const then = attempt && isInLine(attempt) ? attempt : settings.extractors.versions.findLast(isInLine);
  // A version knows its labels by name.
  if (then && then.labelSet !== now.labelSet && extractorInUse(settings).version !== STARTER) return true;
  if (then && (then.encoder !== now.encoder || then.multilingual !== now.multilingual)) return true;
  if (Math.abs((now.examples ?? 0) - (then?.examples ?? 0)) >= MIN_EXAMPLES) return true;
  const before = then?.decisions ?? NO_DECISIONS;
  const change = (count: keyof typeof before): number => Math.abs(now.decisions[count] - before[count]);
  const sentences = Math.max(change("reviewed"), (change("accepted") + change("rejected")) / TRIPLETS_PER_SENTENCE);
  return sentences >= Math.min(Math.max(GROWTH * before.reviewed, MIN_SENTENCES), MAX_SENTENCES);
}

/** Retrains a project quickly whenever enough corrections have arrived, and gives way to what the user asks for. */
export class Trainer {
  readonly #workspace: Workspace;
  readonly #models: ModelProcess;
  readonly #turns: Queue;
  #automatic: AbortController | undefined;
  #failed: Basis | undefined;
  #requests = 0;

  constructor(workspace: Workspace, models: ModelProcess, turns: Queue) {
    this.#workspace = workspace;
    this.#models = models;
    this.#turns = turns;
  }

  /** Starts or stops automatic retraining, as the project now calls for. */
  consider(): void {
    if (!this.#isOn) this.#automatic?.abort();
    else if (!this.#automatic && this.#requests === 0 && this.#isDue) void this.#runAutomatically();
  }

  retrain(thorough: boolean, options: JobOptions): Promise<ExtractorVersion> {
    return this.inTurn(async () => {
      const version = await retrain(this.#workspace, this.#models, { thorough }, options);
      this.#forgetFailure();
      return version;
    });
  }

  /** Runs long work that the user asked for, in place of any automatic run. */
  async inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#requests++;
    this.#automatic?.abort();
    try {
      return await this.#turns.run(work);
    } finally {
      this.#requests--;
    }
  }

  get #isOn(): boolean {
    const { extractors, assignment } = this.#workspace.project.state.settings;
    return extractors.automatic !== false && !assignment?.blind;
  }

  get #isDue(): boolean {
    return isRetrainingDue(this.#workspace.project.state, this.#failed);
  }

  #forgetFailure(): void {
    this.#failed = undefined;
    this.#workspace.emit({ kind: "training", state: "idle" });
  }

  async #runAutomatically(): Promise<void> {
    const workspace = this.#workspace;
    this.#automatic = new AbortController();
    const signal = AbortSignal.any([this.#automatic.signal, workspace.signal]);
    try {
      while (this.#isOn && this.#isDue) {
        const started = performance.now();
        await this.#attempt(signal);
        await setTimeout(REST * (performance.now() - started), undefined, { signal });
      }
    } catch {
      // Cancelled. The next decision starts it again.
    } finally {
      this.#automatic = undefined;
    }
  }

  /** Throws only if it is cancelled. */
  async #attempt(signal: AbortSignal): Promise<void> {
    const workspace = this.#workspace;
    const basis = basisOf(workspace.project.state);
    workspace.emit({ kind: "training", state: "running" });
    try {
      await this.#turns.run(() => retrain(workspace, this.#models, { thorough: false, automatic: true }, { signal }));
      this.#forgetFailure();
    } catch (error) {
      const code = error instanceof TercetError ? error.code : undefined;
      const isCancelled = signal.aborted || code === "cancelled";
      const isQuiet = isCancelled || code === "nothing-to-train";
      workspace.emit({
        kind: "training",
        ...(isQuiet ? { state: "idle" } : { state: "failed", message: messageOf(error) }),
      });
      if (isCancelled) throw error;
      this.#failed = basis;
    }
  }
}
