import { setTimeout } from "node:timers/promises";
import type { Job } from "../../shared/contract/job.ts";
import type { CoreEvent } from "../../shared/contract/projects.ts";
import type { ProjectSummary, Update } from "../../shared/contract/views.ts";
import type { Signature } from "../../shared/decision.ts";
import type { Editor } from "../../shared/edits/editor.ts";
import type { JobOptions } from "../../shared/progress.ts";
import type { Draft } from "../project/draft.ts";
import { outlineOf, shardsOf } from "../project/outline.ts";
import type { Project, StepInfo } from "../project/project.ts";
import { skipDamage } from "../project/recovery.ts";
import { readSearchTexts } from "../project/search-text.ts";
import type { Snapshot } from "../project/snapshot.ts";
import type { ShardState } from "../project/state.ts";
import { newId } from "../text/ids.ts";
import { runJob } from "./job.ts";
import { followRules } from "./rules/at-work.ts";
import { changesOf } from "./update.ts";
import { summaryOf } from "./views.ts";

/** Time for the first sentence and its suggestions to appear, before background work begins. */
const FIRST_SCREEN_MS = 1500;

/** What a workspace needs from whoever opened it. */
export interface Surroundings {
  readonly annotator: () => string;
  readonly emit: (event: CoreEvent) => void;
  readonly nextRevision: () => number;
}

/** For a command, which has no listeners and makes no decisions. */
const UNATTENDED: Surroundings = { annotator: () => "", emit: () => {}, nextRevision: () => 0 };

function verify(snapshot: Snapshot, shard: ShardState): Promise<unknown> {
  return snapshot.pick(shard, []);
}

/** An open project that announces each change to it. */
export class Workspace {
  readonly project: Project;
  readonly emit: Surroundings["emit"];
  readonly #surroundings: Surroundings;
  readonly #closing = new AbortController();

  constructor(project: Project, surroundings = UNATTENDED) {
    this.project = project;
    this.emit = surroundings.emit;
    this.#surroundings = surroundings;
  }

  get summary(): ProjectSummary {
    return summaryOf(this.project.folder, this.project.state, this.project.notices);
  }

  /** Aborted when the project closes. */
  get signal(): AbortSignal {
    return this.#closing.signal;
  }

  async read<Result>(reader: (snapshot: Snapshot) => Promise<Result>): Promise<Result> {
    using snapshot = this.project.snapshot();
    return await reader(snapshot);
  }

  edit(build: (draft: Draft) => StepInfo | void | Promise<StepInfo | void>): Promise<Update> {
    async function buildAndInfer(draft: Draft): Promise<StepInfo | void> {
      const before = draft.state;
      const step = await build(draft);
      await followRules(draft, before);
      return step;
    }
    return this.project.edit(buildAndInfer, async (commit) => this.announce(await changesOf(commit)));
  }

  travel(kind: "undo" | "redo"): Promise<Update | null> {
    return this.project.travel(kind, async (commit) => (commit.entry ? this.announce(await changesOf(commit)) : null));
  }

  announce(changes: Pick<Update, "sentences" | "examples" | "refetch" | "focus">): Update {
    const update = { ...changes, revision: this.#surroundings.nextRevision(), summary: this.summary };
    this.emit({ kind: "update", update });
    return update;
  }

  /** Signs decisions as made now, by the current annotator or, in a work package, by the one whom it is for. */
  editor({ state }: Pick<Snapshot, "state">, how: Pick<Signature, "bulk" | "blind"> = {}): Editor {
    const { annotator = this.#surroundings.annotator(), blind } = state.settings.assignment ?? {};
    const signature: Signature = { annotator, time: new Date().toISOString(), ...how, ...(blind && { blind }) };
    return { signature, schema: state.settings.schema, newId };
  }

  /** Starts a job that is also cancelled when the project closes. */
  job<Result>(signal: AbortSignal | undefined, work: (options: JobOptions) => Promise<Result>): Job<Result> {
    return runJob([signal, this.signal], work);
  }

  /** Reads the indexes in the background, so that filters are quick, and checks the shards, to find damage early. */
  async prepareSearch(): Promise<void> {
    const known = this.project.notices.size;
    try {
      const { signal } = this;
      await this.read(readSearchTexts).catch(skipDamage);
      await setTimeout(FIRST_SCREEN_MS, undefined, { signal });
      await this.read(async (snapshot) => {
        for (const prepare of [outlineOf, verify]) {
          for await (const shard of shardsOf(snapshot, { signal, background: true })) {
            await prepare(snapshot, shard).catch(skipDamage);
          }
        }
      });
      signal.throwIfAborted();
      await this.project.checkpoint();
      if (this.project.notices.size > known) await this.edit(() => {});
    } catch (error) {
      if (!this.signal.aborted) console.error(error);
    }
  }

  close(): Promise<void> {
    this.#closing.abort();
    return this.project.close();
  }
}
