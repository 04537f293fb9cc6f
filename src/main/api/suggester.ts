import { LRUCache } from "lru-cache";
import { type Explored, isPending, withOfferedMentions, withSuggestions } from "../../shared/edits/suggest.ts";
import { messageOf, TercetError } from "../../shared/error.ts";
import { extractorInUse, fingerprintOf, stampOf, versionInUse } from "../../shared/extractor-in-use.ts";
import type { ExtractorKind } from "../../shared/extractor-version.ts";
import type { Filter } from "../../shared/filter.ts";
import type { LabelledInput } from "../../shared/labelled.ts";
import type { JobOptions, Progress } from "../../shared/progress.ts";
import type { Sentence } from "../../shared/sentence.ts";
import type { ModelProcess } from "../model-process/client.ts";
import { matcherOf } from "../project/matcher.ts";
import { outlinesOf } from "../project/outline.ts";
import { nearest } from "../project/query.ts";
import { keyOf } from "../project/shard.ts";
import type { Located, Snapshot } from "../project/snapshot.ts";
import { newId } from "../text/ids.ts";
import { explore, type ModelOptions, projectExtractor } from "./extractor.ts";
import { inputOf } from "./training-sentences.ts";
import { skipNotFound } from "./update.ts";
import { keyAt } from "./views.ts";
import type { Workspace } from "./workspace.ts";

const AHEAD = 24;
const BEHIND = 2;

/** Small, so that a jump of the cursor waits for little. */
const CURSOR_BATCH = 4;
const BACKGROUND_BATCH = 32;

/** The order of the user's queue: the sentences `ahead` if they are listed, or else those that pass the filter. */
export interface Route {
  readonly filter?: Filter;
  readonly ahead?: readonly string[];
}

/** The sentences with these keys, less any that are no longer in the project. */
export async function locateAll(snapshot: Snapshot, keys: readonly string[]): Promise<Located[]> {
  const found = await Array.fromAsync(keys, (key) => snapshot.locate(key).catch(skipNotFound));
  // After a join, two keys lead to one sentence.
  return [...new Map(found.filter((each) => !!each).map((each) => [keyAt(each), each])).values()];
}

/** Keeps a project's suggestions up to date, nearest the cursor first. */
export class Suggester {
  readonly #workspace: Workspace;
  readonly #models: ModelProcess;
  readonly #explored = new LRUCache<string, Explored[]>({ max: 500 });
  #route: Route = {};
  /** False once the sentence at the cursor has its suggestions, which then stay as they are. */
  #mayChangeCursor = true;
  #isWanted = false;
  #isRunning = false;
  #isReady = true;

  constructor(workspace: Workspace, models: ModelProcess) {
    this.#workspace = workspace;
    this.#models = models;
  }

  follow(cursor: string, route: Route): void {
    this.#workspace.project.cursor = cursor;
    this.#route = route;
    this.refresh({ cursor: true });
  }

  /** Looks again for pending sentences around the cursor, and at the cursor itself if asked to. */
  refresh({ cursor }: { cursor: boolean }): void {
    this.#mayChangeCursor ||= cursor;
    this.#isWanted = true;
    if (!this.#isRunning && !this.#isBlind) void this.#run();
  }

  /** Everything that the search explores for each input, by default with the extractor in use. */
  async explore(
    inputs: readonly LabelledInput[],
    options: ModelOptions,
    kind: ExtractorKind = extractorInUse(this.#workspace.project.state.settings).kind,
  ): Promise<Explored[][]> {
    if (this.#isBlind) throw new TercetError("bad-input", "This work package is blind: it has no suggestions.");
    const { folder, state } = this.#workspace.project;
    const version = versionInUse(state.settings.extractors, kind);
    const extractor = projectExtractor(folder, state.settings, { kind, version });
    const keyOfInput = ({ text, fixed, mentions }: LabelledInput): string =>
      JSON.stringify([
        extractor.path,
        text,
        fixed,
        extractor.labelSet && [fingerprintOf(state.settings.schema), mentions],
      ]);
    const known = inputs.map((input) => this.#explored.get(keyOfInput(input)));
    const unknown = inputs.filter((_, index) => !known[index]);
    const fresh = await explore(this.#models, extractor, unknown, options);
    unknown.forEach((input, index) => this.#explored.set(keyOfInput(input), fresh[index]));
    return known.map((explored) => explored ?? fresh.shift()!);
  }

  /** Returns how many sentences got their suggestions. */
  async suggestAll(filter: Filter | undefined, { signal, onProgress }: JobOptions): Promise<number> {
    const keys: string[] = [];
    await this.#workspace.read(async (snapshot) => {
      const matcher = matcherOf(filter, snapshot.state);
      for await (const [shard, outline] of outlinesOf(snapshot, { signal })) {
        for (const { header, start } of matcher.sentences(outline).filter((s) => isPending(s, this.#stamp))) {
          keys.push(keyOf(shard.id, { document: header.id, start }));
        }
      }
    });
    let suggested = 0;
    for (let done = 0; done < keys.length; done += BACKGROUND_BATCH) {
      onProgress?.({ stage: "Suggesting", fraction: done / keys.length });
      const options = { signal, background: true, onProgress: done === 0 ? onProgress : undefined };
      suggested += await this.suggest(keys.slice(done, done + BACKGROUND_BATCH), options);
    }
    return suggested;
  }

  get #stamp(): string {
    return stampOf(this.#workspace.project.state.settings);
  }

  get #isBlind(): boolean {
    return this.#workspace.project.state.settings.assignment?.blind === true;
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
        await this.suggest(keys, { signal, onProgress });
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
    const stamp = stampOf(snapshot.state.settings);
    if (this.#mayChangeCursor && isPending(cursor.sentence, stamp)) return [project.cursor];
    this.#mayChangeCursor = false;
    const { filter, ahead } = this.#route;
    const around = ahead
      ? await locateAll(snapshot, ahead.slice(0, AHEAD))
      : [
          ...(await nearest(snapshot, cursor, 1, AHEAD, filter)),
          ...(await nearest(snapshot, cursor, -1, BEHIND, filter)),
        ];
    const pending = around.filter((located) => isPending(located.sentence, stamp) && keyAt(located) !== project.cursor);
    return pending.slice(0, CURSOR_BATCH).map(keyAt);
  }

  /**
   * Suggests for those of some sentences that are pending, and returns how many. Editing goes on while the model works,
   * so each is looked at again before its suggestions are stored.
   */
  async suggest(keys: readonly string[], options: ModelOptions): Promise<number> {
    const workspace = this.#workspace;
    const asked = (await workspace.read((snapshot) => locateAll(snapshot, keys))).map(({ sentence }) => sentence);
    const { settings } = workspace.project.state;
    const by = { ...extractorInUse(settings), stamp: stampOf(settings), labels: settings.schema.labels, newId };
    const explored = await this.explore(asked.map(inputOf), options);

    let stored = 0;
    await workspace.edit(async (draft) => {
      if (by.stamp !== this.#stamp) return;
      const indexOf = ({ document, start, text }: Sentence): number =>
        asked.findIndex((each) => each.document === document && each.start === start && each.text === text);
      const due = (await locateAll(draft.snapshot, keys)).filter((located) => {
        const isHeld = keyAt(located) === workspace.project.cursor && !this.#mayChangeCursor;
        return !isHeld && isPending(located.sentence, by.stamp) && indexOf(located.sentence) >= 0;
      });
      for (const [id, group] of Map.groupBy(due, ({ shard }) => shard.id)) {
        const sentences = group.map(({ sentence }) => {
          const found = explored[indexOf(sentence)]!;
          const suggested = withSuggestions(
            sentence,
            found.filter(({ chosen }) => chosen),
            by,
          );
          // Offering mentions all over a large project would double its size, for sentences that nobody may open.
          return options.background ? suggested : withOfferedMentions(suggested, found);
        });
        await draft.putSentences(id, sentences);
        stored += sentences.length;
      }
    });
    return stored;
  }
}
