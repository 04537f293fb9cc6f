import { ORPCError } from "@orpc/client";
import { create } from "zustand";
import type { SentenceView, Update } from "../../shared/contract/views.ts";
import { client } from "../core/client.ts";
import { showFailure } from "../core/notices.ts";
import { inOrder, listenToProject, useCore } from "../core/project.ts";
import { isEmptyFilter, useFilter } from "../filter/filter.ts";

/** Sentences fetched at a time on one side of the cursor. More are fetched when the cursor is within MARGIN of an end. */
const REACH = 40;
const MARGIN = 10;

/** The stretch of the queue around the cursor. A sentence stays in it when an edit makes it fail the filter. */
interface Queue {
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

const UNLOADED: Queue = { hasEarlier: false, hasLater: false };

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
  const sentence = useQueue.getState().cursor;
  if (sentence) client.suggestions.follow({ sentence, filter: useFilter.getState() }).catch(showFailure);
}

function arrive(change: Partial<Queue>): void {
  useQueue.setState(({ cursor, held }) => ({ ...change, held: change.cursor === cursor ? held : undefined }));
  if (!useQueue.getState().held || isPending()) requestSuggestions();
}

async function loadAround(sentence: string | undefined): Promise<void> {
  const filter = useFilter.getState();
  const { before, current, after } = await client.sentences.around({ sentence, filter, before: REACH, after: REACH });
  arrive({
    sentences: current ? [...before, current, ...after] : [],
    cursor: current?.key,
    hasEarlier: before.length === REACH,
    hasLater: after.length === REACH,
  });
}

async function reload(): Promise<void> {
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
    return reload();
  }
  const { total, items } = await client.sentences.list({ filter, offset: 0, limit: REACH });
  arrive({ sentences: items, cursor: items[0]?.key, hasEarlier: false, hasLater: total > REACH, matches: total });
}

/** Fetches more sentences at one end, and lets go of those far behind the cursor. */
export function extend(end: "earlier" | "later"): Promise<void> {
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
  const { sentences = [], cursor, hasEarlier, hasLater } = useQueue.getState();
  if (key === cursor) return;
  const index = sentences.findIndex((sentence) => sentence.key === key);
  if (index < 0) return inOrder(() => loadAround(key));
  arrive({ cursor: key });
  if (hasEarlier && index < MARGIN) extend("earlier").catch(showFailure);
  if (hasLater && index >= sentences.length - MARGIN) extend("later").catch(showFailure);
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

let extractor: string | undefined;

async function update({ summary, sentences: changed, refetch }: Update): Promise<void> {
  const wasPending = isPending();
  const isNewExtractor = summary.extractors.current !== extractor;
  extractor = summary.extractors.current;
  if (isNewExtractor && !wasPending) useQueue.setState({ held: currentSentence() });
  if (refetch || isNewExtractor) return reload();

  const byKey = new Map(changed.map((sentence) => [sentence.key, sentence]));
  const { sentences } = useQueue.getState();
  if (!sentences?.some(({ key }) => byKey.has(key))) return;
  useQueue.setState({ sentences: sentences.map((sentence) => byKey.get(sentence.key) ?? sentence) });
  if (isPending() && !wasPending) requestSuggestions();
}

listenToProject({
  async reset() {
    extractor = useCore.getState().summary?.extractors.current;
    useQueue.setState(UNLOADED, true);
    if (extractor !== undefined) await loadAround(undefined);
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
