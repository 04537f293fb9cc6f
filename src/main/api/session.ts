import { EventEmitter, on } from "node:events";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { CoreEvent, Preferences, Settings } from "../../shared/contract/projects.ts";
import type { ProjectSummary, Update } from "../../shared/contract/views.ts";
import { messageOf, TercetError } from "../../shared/error.ts";
import { stampOf } from "../../shared/extractor-in-use.ts";
import { ModelProcess } from "../model-process/client.ts";
import { defaultModelsDir } from "../models/download.ts";
import { Project } from "../project/project.ts";
import { Queue } from "../project/queue.ts";
import { AppData } from "./app-data.ts";
import type { Host } from "./host.ts";
import { Suggester } from "./suggester.ts";
import { Trainer } from "./trainer.ts";
import { Workspace } from "./workspace.ts";

/** The open project, and what works on it. */
export interface Opened {
  readonly workspace: Workspace;
  readonly models: ModelProcess;
  readonly suggester: Suggester;
  readonly trainer: Trainer;
  /** Retraining and purging take turns. */
  readonly trainings: Queue;
  /** Keeps edits in the order of their arrival. */
  readonly arrivals: Queue;
}

/** A path as a user types it, where no shell expands the tilde. */
export function typedPath(path: string): string {
  return resolve(path.replace(/^~(?=$|[/\\])/, () => homedir()));
}

/** Holds the one open project, and tells its listeners what happens. */
export class Session {
  readonly host: Host;
  readonly appData: AppData;
  readonly #events = new EventEmitter<{ event: [CoreEvent] }>().setMaxListeners(0);
  readonly #switches = new Queue();
  #opened: Opened | undefined;
  #annotator = "";
  #revision = 0;
  /** Of the extractor that the latest update had in use. */
  #stamp = "";
  /** For a listener who comes after a download or a retraining has begun or failed. */
  readonly #states = new Map<"suggestions" | "training", CoreEvent>();

  constructor(host: Host) {
    this.host = host;
    this.appData = new AppData(host.dataDir);
  }

  get opened(): Opened {
    if (!this.#opened) throw new TercetError("no-project", "No project is open.");
    return this.#opened;
  }

  get summary(): ProjectSummary | null {
    return this.#opened?.workspace.summary ?? null;
  }

  async *events(signal: AbortSignal | undefined): AsyncGenerator<CoreEvent, void, void> {
    const events = on(this.#events, "event", { signal }) as AsyncIterableIterator<[CoreEvent]>;
    const states = [...this.#states.values()];
    try {
      yield { kind: "project", summary: this.summary };
      yield* states;
      for await (const [event] of events) yield event;
    } catch (error) {
      if (!signal?.aborted) throw error;
    } finally {
      await events.return?.();
    }
  }

  async settings(changes?: Partial<Preferences>): Promise<Settings> {
    if (changes) await this.appData.setPreferences(changes);
    const preferences = await this.appData.preferences();
    this.#annotator = preferences.annotator;
    return { ...preferences, projectsFolder: this.host.projectsDir, hasDialogs: this.host.dialogs !== undefined };
  }

  open(folder: string): Promise<ProjectSummary> {
    return this.#switches.run(async () => {
      // A project that was moved while open took its lock along.
      if (this.#opened?.workspace.project.isGone) await this.#leave();
      const { summary } = this;
      return summary?.folder === typedPath(folder) ? summary : this.#switchTo(await Project.open(typedPath(folder)));
    });
  }

  create({ folder, name = "Untitled" }: { folder?: string; name?: string }): Promise<ProjectSummary> {
    return this.#switches.run(async () => {
      return this.#switchTo(await Project.create(folder ? typedPath(folder) : freeFolder(this.host.projectsDir, name)));
    });
  }

  close(): Promise<void> {
    return this.#switches.run(() => this.#leave());
  }

  /** Cancels the model's jobs, and drops every text that the model process or the suggester holds in memory. */
  restartModels(): void {
    const opened = this.#opened;
    opened?.models.close();
    this.#opened = opened && { ...opened, ...this.#modelsFor(opened) };
  }

  #modelsFor({
    workspace,
    trainings,
  }: Pick<Opened, "workspace" | "trainings">): Pick<Opened, "models" | "suggester" | "trainer"> {
    const { startModelProcess: start, fetch } = this.host;
    const models = new ModelProcess({ start, fetch, modelsDir: defaultModelsDir(), lowPriority: true });
    return { models, suggester: new Suggester(workspace, models), trainer: new Trainer(workspace, models, trainings) };
  }

  /** The old project closes only once the new one has opened. */
  async #switchTo(project: Project): Promise<ProjectSummary> {
    await this.#closeOpened();
    await this.settings();
    await this.appData.remember(project.folder).catch((error: unknown) => project.notices.add(messageOf(error)));
    const workspace = new Workspace(project, {
      annotator: () => this.#annotator,
      emit: (event) => this.#emit(event),
      nextRevision: () => ++this.#revision,
    });
    const parts = { workspace, trainings: new Queue(), arrivals: new Queue() };
    this.#opened = { ...parts, ...this.#modelsFor(parts) };
    this.#stamp = stampOf(project.state.settings);
    this.#emit({ kind: "project", summary: workspace.summary });
    void workspace.prepareSearch();
    return workspace.summary;
  }

  async #leave(): Promise<void> {
    await this.#closeOpened();
    this.#emit({ kind: "project", summary: null });
  }

  async #closeOpened(): Promise<void> {
    const opened = this.#opened;
    if (!opened) return;
    await opened.arrivals.run(() => (this.#opened = undefined));
    const closing = opened.workspace.close();
    opened.models.close();
    await closing;
    this.#states.clear();
  }

  #emit(event: CoreEvent): void {
    if (event.kind === "suggestions" || event.kind === "training") this.#states.set(event.kind, event);
    this.#events.emit("event", event);
    if (event.kind === "update") this.#keepUp(event.update);
  }

  /** Renews the suggestions when the extractor or its labels change, and retrains as corrections arrive. */
  #keepUp({ summary, focus, examples }: Update): void {
    const isNewExtractor = stampOf(summary) !== this.#stamp;
    this.#stamp = stampOf(summary);
    if (isNewExtractor) this.#opened?.suggester.refresh({ cursor: false });
    if (isNewExtractor || focus || examples?.length) this.#opened?.trainer.consider();
  }
}

/** A folder that does not exist yet, called after a name as far as every system allows. */
function freeFolder(parent: string, name: string): string {
  const cleaned = name
    .replaceAll(/[\p{Cc}<>:"/\\|?*]/gu, " ")
    .slice(0, 60)
    .toWellFormed();
  const base = cleaned.replaceAll(/^[.\s]+|[.\s]+$/g, "") || "Untitled";
  for (let number = 1; ; number++) {
    const folder = resolve(join(parent, number === 1 ? base : `${base} ${number}`));
    if (!existsSync(folder)) return folder;
  }
}
