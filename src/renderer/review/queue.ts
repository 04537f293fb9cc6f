import { ORPCError } from "@orpc/client";
import { create } from "zustand";
import type { SentenceView, Update } from "../../shared/contract/views.ts";
import { stampOf } from "../../shared/extractor-in-use.ts";
import { client } from "../core/client.ts";
import { showFailure } from "../core/notices.ts";
import { inOrder, listenToProject, useCore } from "../core/project.ts";
import { isEmptyFilter, useFilter } from "../filter/filter.ts";
import { afterPaint } from "../parts/after-paint.ts";
import { useScreen } from "../frame/screen.ts";

/** Sentences fetched at a time on one side of the cursor. More are fetched when the cursor is within MARGIN of an end. */
const REACH = 40;
const MARGIN = 10;

/** The same for the learning order, whose next sentences should be chosen by a recent extractor. */
const PICKS = 8;
const PICK_MARGIN = 4;

/** In learning order, the queue is the sentences picked so far, and grows at its end. */
export type Order = "document" | "learning";

/** The stretch of the queue around the cursor. A sentence stays in it when an edit makes it fail the filter. */
interface Queue {
  readonly order: Order;
  /** The extractor is choosing the next sentences of the learning order. */
  readonly isChoosing?: boolean;
  /** Absent until it is loaded. */
  readonly sentences?: readonly SentenceView[];
  readonly cursor?: string;
  readonly hasEarlier: boolean;
  readonly hasLater: boolean;
  /** How many sentences passed the filter when it was set. */
  readonly matches?: number;
  /** The extractor changed while the user was at this sentence, which therefore keeps the suggestions on show. */
  readonly held?: SentenceView;
}

const UNLOADED: Queue = { order: "document", hasEarlier: false, hasLater: false };

export const useQueue = create<Queue>(() => UNLOADED);

export function currentSentence({ sentences, cursor }: Queue = useQueue.getState()): SentenceView | undefined {
  return sentences?.find(({ key }) => key === cursor);
}

/** The sentence at the cursor has yet to get the suggestions that the user should see. */
export function isPending(queue: Queue = useQueue.getState()): boolean {
  const sentence = currentSentence(queue);
  return sentence !== undefined && sentence.pending && sentence.text !== queue.held?.text;
}

function neighbour(step: number): SentenceView | undefined {
  const { sentences = [], cursor } = useQueue.getState();
  return sentences[sentences.findIndex(({ key }) => key === cursor) + step];
}

/** Tells the core where the user is, which has it suggest for that sentence and those ahead. */
export function requestSuggestions(): void {
  const { cursor: sentence, sentences = [], order } = useQueue.getState();
  const keys = sentences.map(({ key }) => key);
  const ahead = order === "learning" ? keys.slice(keys.indexOf(sentence!) + 1) : undefined;
  if (sentence) client.suggestions.follow({ sentence, filter: useFilter.getState(), ahead }).catch(showFailure);
}

/** Lets the sentence at the cursor change too, after the user has asked for other suggestions. */
export function renewSuggestions(): void {
  useQueue.setState({ held: undefined });
  requestSuggestions();
}

function arrive(change: Partial<Queue>): void {
  useQueue.setState(({ cursor, held }) => ({ ...change, held: change.cursor === cursor ? held : undefined }));
  if (isPending()) requestSuggestions();
  else if (!useQueue.getState().held) afterPaint(requestSuggestions);
}

/** Begins the queue anew with a stretch in document order. The learning order keeps only its sentence at the cursor. */
function begin(stretch: Partial<Queue>): void {
  if (useQueue.getState().order === "document") return arrive(stretch);
  const sentences = stretch.sentences?.filter(({ key }) => key === stretch.cursor);
  arrive({ ...stretch, sentences, hasEarlier: false, hasLater: stretch.cursor !== undefined });
  pickMore().catch(showFailure);
}

async function loadAround(sentence: string | undefined): Promise<void> {
  const filter = useFilter.getState();
  const { before, current, after } = await client.sentences.around({ sentence, filter, before: REACH, after: REACH });
  begin({
    sentences: current ? [...before, current, ...after] : [],
    cursor: current?.key,
    hasEarlier: before.length === REACH,
    hasLater: after.length === REACH,
  });
}

/** Makes these the sentences of the learning order. */
async function loadPicked(keys: string[], cursor: string | undefined): Promise<void> {
  const sentences = await client.sentences.get({ sentences: keys });
  // The user may have moved on meanwhile. A join or a purge may have taken the sentence away.
  const wanted = cursor ?? useQueue.getState().cursor;
  if (sentences.some(({ key }) => key === wanted)) arrive({ sentences, cursor: wanted });
  else await loadAround(undefined);
}

function queuedKeys(): string[] {
  return useQueue.getState().sentences?.map(({ key }) => key) ?? [];
}

let picking: Promise<void> | undefined;

/** Adds to the learning order. The extractor takes seconds, so it chooses while events and keys go on. */
function pickMore(): Promise<void> {
  async function pick(): Promise<void> {
    const [filter, folder] = [useFilter.getState(), useCore.getState().summary?.folder];
    const picked = await client.sentences.instructive({ count: PICKS, filter, queued: queuedKeys() });
    const isStale = await inOrder(async () => {
      if (useQueue.getState().order !== "learning" || useCore.getState().summary?.folder !== folder) return false;
      if (filter !== useFilter.getState()) return true;
      const keys = queuedKeys();
      const kept = keys.slice(Math.max(0, keys.indexOf(useQueue.getState().cursor!) - REACH));
      if (kept.length > 0) await loadPicked([...kept, ...picked], undefined);
      useQueue.setState({ hasLater: picked.length === PICKS });
      return false;
    });
    if (isStale) await pick();
  }
  useQueue.setState({ isChoosing: true });
  return (picking ??= pick().finally(() => {
    picking = undefined;
    useQueue.setState({ isChoosing: false });
  }));
}

export function setOrder(order: Order): Promise<void> {
  return inOrder(async () => {
    if (order === useQueue.getState().order) return;
    useQueue.setState({ order });
    await loadAround(useQueue.getState().cursor);
  });
}

async function reload(): Promise<void> {
  if (useQueue.getState().order === "learning") return loadPicked(queuedKeys(), undefined);
  try {
    await loadAround(useQueue.getState().cursor);
  } catch (error) {
    // The sentence went with its document.
    if (!(error instanceof ORPCError && error.code === "not-found")) throw error;
    await loadAround(undefined);
  }
}

async function applyFilter(): Promise<void> {
  const filter = useFilter.getState();
  if (isEmptyFilter(filter)) {
    useQueue.setState({ matches: undefined });
    return useQueue.getState().order === "learning" ? loadAround(useQueue.getState().cursor) : reload();
  }
  const { total, items } = await client.sentences.list({ filter, offset: 0, limit: REACH });
  begin({ sentences: items, cursor: items[0]?.key, hasEarlier: false, hasLater: total > REACH, matches: total });
}

/** Fetches more sentences at one end, and lets go of those far behind the cursor. */
export function extend(end: "earlier" | "later"): Promise<void> {
  if (useQueue.getState().order === "learning") return pickMore();
  const edgeOf = ({ sentences }: Queue): string | undefined => sentences?.at(end === "later" ? -1 : 0)?.key;
  const edge = edgeOf(useQueue.getState());
  return inOrder(async () => {
    if (edge === undefined || edge !== edgeOf(useQueue.getState())) return;
    const reach = end === "later" ? { before: 0, after: REACH } : { before: REACH, after: 0 };
    const { before, after } = await client.sentences.around({ sentence: edge, filter: useFilter.getState(), ...reach });

    const { sentences = [], cursor, hasEarlier, hasLater } = useQueue.getState();
    const index = sentences.findIndex(({ key }) => key === cursor);
    const kept = end === "later" ? sentences.slice(Math.max(0, index - REACH)) : sentences.slice(0, index + REACH);
    const isCut = kept.length < sentences.length;
    useQueue.setState({
      sentences: [...before, ...kept, ...after],
      hasEarlier: end === "earlier" ? before.length === REACH : hasEarlier || isCut,
      hasLater: end === "later" ? after.length === REACH : hasLater || isCut,
    });
  });
}

/** Moves the cursor to any sentence of the project. */
export async function goTo(key: string): Promise<void> {
  const { sentences = [], cursor, hasEarlier, hasLater, order } = useQueue.getState();
  if (key === cursor) return;
  const index = sentences.findIndex((sentence) => sentence.key === key);
  if (index < 0 && order === "document") return inOrder(() => loadAround(key));
  if (index < 0)
    return inOrder(() => loadPicked(queuedKeys().toSpliced(queuedKeys().indexOf(cursor!) + 1, 0, key), key));
  arrive({ cursor: key });
  if (hasEarlier && index < MARGIN) extend("earlier").catch(showFailure);
  if (hasLater && index >= sentences.length - (order === "learning" ? PICK_MARGIN : MARGIN))
    extend("later").catch(showFailure);
}

/** Moves the cursor along the queue, and says whether there was a sentence to go to. */
export async function step(direction: 1 | -1): Promise<boolean> {
  const { hasEarlier, hasLater } = useQueue.getState();
  if (!neighbour(direction) && (direction > 0 ? hasLater : hasEarlier)) {
    await extend(direction > 0 ? "later" : "earlier");
  }
  const next = neighbour(direction);
  if (next) await goTo(next.key);
  return next !== undefined;
}

let stamp: string | undefined;

async function update({ summary, sentences: changed, refetch }: Update): Promise<void> {
  const wasPending = isPending();
  const isNewExtractor = stampOf(summary) !== stamp;
  stamp = stampOf(summary);
  // Whoever changes labels or versions on another screen wants to see the effect on coming back.
  const isInView = useScreen.getState() === "review";
  if (isNewExtractor) useQueue.setState({ held: isInView && !wasPending ? currentSentence() : undefined });
  if (refetch || isNewExtractor) return reload();

  const byKey = new Map(changed.map((sentence) => [sentence.key, sentence]));
  const { sentences } = useQueue.getState();
  if (!sentences?.some(({ key }) => byKey.has(key))) return;
  useQueue.setState({ sentences: sentences.map((sentence) => byKey.get(sentence.key) ?? sentence) });
  if (isPending() && !wasPending) requestSuggestions();
}

listenToProject({
  async reset() {
    const { summary } = useCore.getState();
    stamp = summary && stampOf(summary);
    useQueue.setState(UNLOADED, true);
    if (summary) await loadAround(undefined);
  },
  update,
});

useFilter.subscribe((filter, previous) => {
  if (JSON.stringify(filter) === JSON.stringify(previous)) return;
  // While the user types, only the latest filter is worth a search.
  inOrder(() => (filter === useFilter.getState() && useQueue.getState().sentences ? applyFilter() : undefined)).catch(
    showFailure,
  );
});
