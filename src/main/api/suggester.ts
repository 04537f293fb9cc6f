import { LRUCache } from "lru-cache";
import { isPending, withSuggestions } from "../../shared/edits/suggest.ts";
import { messageOf, TercetError } from "../../shared/error.ts";
import { DEFAULT_PLAYS, type Extraction, type ExtractionInput } from "../../shared/extraction.ts";
import type { Filter } from "../../shared/filter.ts";
import type { JobOptions, Progress } from "../../shared/progress.ts";
import type { ModelProcess } from "../model-process/client.ts";
import { matcherOf } from "../project/matcher.ts";
import { outlinesOf } from "../project/outline.ts";
import { nearest } from "../project/query.ts";
import { keyOf } from "../project/shard.ts";
import type { Located, Snapshot } from "../project/snapshot.ts";
import { newId } from "../text/ids.ts";
import { extractorPath } from "./extractor-path.ts";
import { skipNotFound } from "./update.ts";
import { keyAt } from "./views.ts";
import type { Workspace } from "./workspace.ts";

const AHEAD = 24;
const BEHIND = 2;

/** Small, so that a jump of the cursor waits for little. */
const CURSOR_BATCH = 4;
const BACKGROUND_BATCH = 32;

type ModelOptions = JobOptions & { readonly background?: boolean };

/** Keeps a project's suggestions up to date, nearest the cursor first. */
export class Suggester {
  readonly #workspace: Workspace;
  readonly #models: ModelProcess;
  readonly #explored = new LRUCache<string, Extraction[]>({ max: 500 });
  #filter: Filter | undefined;
  /** False once the sentence at the cursor has its suggestions, which then stay as they are. */
  #mayChangeCursor = true;
  #isWanted = false;
  #isRunning = false;
  #isReady = true;

  constructor(workspace: Workspace, models: ModelProcess) {
    this.#workspace = workspace;
    this.#models = models;
  }

  follow(cursor: string, filter: Filter | undefined): void {
    this.#workspace.project.cursor = cursor;
    this.#filter = filter;
    this.refresh({ cursor: true });
  }

  /** Looks again for pending sentences around the cursor, and at the cursor itself if asked to. */
  refresh({ cursor }: { cursor: boolean }): void {
    this.#mayChangeCursor ||= cursor;
    this.#isWanted = true;
    if (!this.#isRunning) void this.#run();
  }

  /** Everything that the current extractor's search explores for one input. */
  async explore(input: ExtractionInput, signal: AbortSignal | undefined): Promise<Extraction[]> {
    const [explored] = await this.#extract(this.#extractor, [input], { signal });
    return explored!;
  }

  /** Returns how many sentences got their suggestions. */
  async suggestAll(filter: Filter | undefined, { signal, onProgress }: JobOptions): Promise<number> {
    const keys: string[] = [];
    await this.#workspace.read(async (snapshot) => {
      const matcher = matcherOf(filter, snapshot.state);
      for await (const [shard, outline] of outlinesOf(snapshot, { signal })) {
        for (const { header, start } of matcher.sentences(outline).filter((s) => isPending(s, this.#extractor))) {
          keys.push(keyOf(shard.id, { document: header.id, start }));
        }
      }
    });
    let suggested = 0;
    for (let done = 0; done < keys.length; done += BACKGROUND_BATCH) {
      onProgress?.({ stage: "Suggesting", fraction: done / keys.length });
      const options = { signal, background: true, onProgress: done === 0 ? onProgress : undefined };
      suggested += await this.#suggest(keys.slice(done, done + BACKGROUND_BATCH), options);
    }
    return suggested;
  }

  get #extractor(): string {
    return this.#workspace.project.state.settings.extractors.current;
  }

  async #run(): Promise<void> {
    const { signal, emit } = this.#workspace;
    const onProgress = (progress: Progress): void => {
      this.#isReady = false;
      emit({ kind: "suggestions", state: "working", ...progress });
    };
    this.#isRunning = true;
    try {
      while (this.#isWanted && !signal.aborted) {
        this.#isWanted = false;
        const keys = await this.#workspace.read((snapshot) => this.#nextBatch(snapshot));
        if (keys.length === 0) continue;
        await this.#suggest(keys, { signal, onProgress });
        if (!this.#isReady) emit({ kind: "suggestions", state: "ready" });
        this.#isReady = this.#isWanted = true;
      }
    } catch (error) {
      this.#isReady = false;
      const isCancelled = signal.aborted || (error instanceof TercetError && error.code === "cancelled");
      if (!isCancelled) emit({ kind: "suggestions", state: "failed", message: messageOf(error) });
    } finally {
      this.#isRunning = false;
    }
  }

  async #nextBatch(snapshot: Snapshot): Promise<string[]> {
    const { project } = this.#workspace;
    const key = project.cursor;
    const cursor = key === undefined ? undefined : await snapshot.locate(key).catch(skipNotFound);
    // A request that came meanwhile is for the next round.
    if (!cursor || this.#isWanted) return [];
    project.cursor = keyAt(cursor);
    const extractor = snapshot.state.settings.extractors.current;
    if (this.#mayChangeCursor && isPending(cursor.sentence, extractor)) return [project.cursor];
    this.#mayChangeCursor = false;
    const around = [
      ...(await nearest(snapshot, cursor, 1, AHEAD, this.#filter)),
      ...(await nearest(snapshot, cursor, -1, BEHIND, this.#filter)),
    ];
    const pending = around.filter(({ sentence }) => isPending(sentence, extractor));
    return pending.slice(0, CURSOR_BATCH).map(keyAt);
  }

  /** Editing goes on while the model works, so each sentence is looked at again before its suggestions are stored. */
  async #suggest(keys: readonly string[], options: ModelOptions): Promise<number> {
    const workspace = this.#workspace;
    const extractor = this.#extractor;
    const locateAll = async (snapshot: Snapshot): Promise<Located[]> =>
      (await Array.fromAsync(keys, (key) => snapshot.locate(key).catch(skipNotFound))).filter((found) => !!found);
    const texts = (await workspace.read(locateAll)).map(({ sentence }) => sentence.text);
    const inputs = texts.map((text) => ({ text }));
    const explored = await this.#extract(extractor, inputs, options);

    let stored = 0;
    await workspace.edit(async (draft) => {
      if (extractor !== this.#extractor) return;
      const due = (await locateAll(draft.snapshot)).filter((located) => {
        const isHeld = keyAt(located) === workspace.project.cursor && !this.#mayChangeCursor;
        return !isHeld && isPending(located.sentence, extractor) && texts.includes(located.sentence.text);
      });
      for (const [id, group] of Map.groupBy(due, ({ shard }) => shard.id)) {
        const sentences = [...new Set(group.map(({ sentence }) => sentence))].map((sentence) => {
          const chosen = explored[texts.indexOf(sentence.text)]!.filter((extraction) => extraction.chosen);
          return withSuggestions(sentence, chosen, extractor, newId);
        });
        await draft.putSentences(id, sentences);
        stored += sentences.length;
      }
    });
    return stored;
  }

  async #extract(version: string, inputs: readonly ExtractionInput[], options: ModelOptions): Promise<Extraction[][]> {
    const keys = inputs.map((input) => JSON.stringify([version, input]));
    const known = keys.map((key) => this.#explored.get(key));
    const sentences = inputs.filter((_, index) => !known[index]);
    const request = {
      extractor: extractorPath(this.#workspace.project.folder, version),
      sentences,
      plays: DEFAULT_PLAYS,
    };
    const fresh = sentences.length > 0 ? await this.#models.run("extract", request, options) : [];
    return keys.map((key, index) => {
      const explored = known[index] ?? fresh.shift()!;
      if (!options.background) this.#explored.set(key, explored);
      return explored;
    });
  }
}
