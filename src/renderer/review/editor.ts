import { create } from "zustand";
import { useShallow } from "zustand/react/shallow";
import type { Candidate } from "../../shared/contract/review.ts";
import type { SentenceView, Update } from "../../shared/contract/views.ts";
import type { StoredExample } from "../../shared/curation.ts";
import type { Action } from "../../shared/edits/action.ts";
import { isInferred } from "../../shared/edits/infer.ts";
import type { Role } from "../../shared/extraction.ts";
import type { Phrase } from "../../shared/phrase.ts";
import type { Triplet } from "../../shared/triplet.ts";
import { client } from "../core/client.ts";
import { shown, useCore } from "../core/project.ts";
import { changeFor, currentExample, useExamples, viewOfExample } from "../examples/examples.ts";
import { showScreen, useScreen } from "../frame/screen.ts";
import { isDialogOpen } from "../parts/dialog.tsx";
import { currentSentence, goTo, isPending, useQueue } from "./queue.ts";
import { listedTriplets } from "./sentence-contents.ts";
import { foresee, type Unsaved } from "./unsaved.ts";
import { type Selection, selectionOf, wordsOf } from "./word-spans.ts";

export interface DraftEnd extends Phrase {
  readonly type?: string;
}

/** A triplet in the making. It gets its head, then its tail, and is added once it has a relation or a label. */
export interface Draft {
  readonly head?: DraftEnd;
  readonly tail?: DraftEnd;
}

/** What the user is doing at the cursor's sentence. None of it is saved. */
export interface Editor {
  readonly unsaved?: Unsaved;
  /** The id of the triplet that keys act on. Without one they act on a rule's suggestion, or else on the first. */
  readonly triplet?: string;
  /** The part whose boundaries the keys move. */
  readonly part: Role;
  /** An alternative on show in that triplet's place. It is saved only when the user acts on it. */
  readonly alternative?: { readonly candidates: readonly Candidate[]; readonly index: number };
  readonly selection?: Selection;
  readonly draft?: Draft;
  /** The triplet from which the user jumped to this sentence. */
  readonly cameFrom?: Update["focus"];
}

export const useEditor = create<Editor>(() => ({ part: "tail" }));

export const AT_REST = { alternative: undefined, selection: undefined, draft: undefined, unsaved: undefined } as const;

export function modeOf({ draft, selection }: Editor): "draft" | "words" | "triplet" {
  return draft ? "draft" : selection ? "words" : "triplet";
}

/** The synthetic example that the editor is at, in place of a sentence. */
function example(): StoredExample | undefined {
  return useScreen.getState() === "examples" ? currentExample() : undefined;
}

/** The sentence at the cursor, for commands, which run only when there is one. */
export function sentence(): SentenceView {
  const synthetic = example();
  return synthetic ? viewOfExample(synthetic) : currentSentence()!;
}

export function firstWord(view: SentenceView): Selection {
  const words = wordsOf(view);
  return selectionOf(words, [words[0] ?? [view.start, view.start + view.text.length]]);
}

/** Suggestions for the cursor's sentence are on their way. If the extractor has failed, there is nothing to wait for. */
export function isWaiting(): boolean {
  return isPending() && useCore.getState().suggestions.state !== "failed";
}

export function visibleTriplets(): Triplet[] {
  return listedTriplets(sentence(), isWaiting());
}

/** The triplet that keys act on, with the words of the alternative on show. */
export function focusedTriplet(
  triplets: readonly Triplet[] = visibleTriplets(),
  { triplet: id, alternative }: Editor = useEditor.getState(),
): Triplet | undefined {
  const triplet = triplets.find((candidate) => candidate.id === id) ?? triplets.find(isInferred) ?? triplets[0];
  if (!triplet || !alternative) return triplet;
  const { head, relation, tail, label = triplet.label, confidence } = alternative.candidates[alternative.index]!;
  return { ...triplet, head, relation, tail, label, confidence };
}

export function focusTriplet(triplet: string | undefined): void {
  if (triplet !== focusedTriplet()?.id) useEditor.setState({ triplet, alternative: undefined });
}

export async function showFocus(focus: Update["focus"]): Promise<void> {
  if (focus) await goTo(focus.sentence);
  useEditor.setState(({ triplet }) => ({ ...AT_REST, triplet: focus?.triplet ?? triplet }));
}

/** For what finishes late: gives a test that holds for as long as the user does nothing. */
export function watchIdleness(): () => boolean {
  const [editor, screen] = [useEditor.getState(), useScreen.getState()];
  return () => useEditor.getState() === editor && useScreen.getState() === screen && !isDialogOpen();
}

/** Shows a sentence on the review screen, from anywhere. */
export async function openSentence(focus: NonNullable<Update["focus"]>): Promise<void> {
  await showFocus(focus);
  showScreen("review");
}

/** Saves an action on the cursor's sentence, and returns once the window shows it. */
export function save(action: Action, key = sentence().key): Promise<Update> {
  return shown(client.edits.apply({ sentence: key, action }));
}

/**
 * Saves an action and puts the focus on the triplet `next`, or else on the action's result. A changed triplet shows
 * at once, marked as being saved. If saving fails, everything is as it was before the key.
 */
export async function edit(action: Action, next?: string): Promise<void> {
  const synthetic = example();
  if (synthetic) {
    await shown(client.examples.change({ examples: [synthetic.id], change: changeFor(action, synthetic) }));
    return showFocus(undefined);
  }
  const before = useEditor.getState();
  const saved = save(action);
  const unsaved = foresee(sentence(), action);
  if (unsaved) useEditor.setState({ ...AT_REST, unsaved, triplet: next ?? unsaved.triplet });
  try {
    const { focus } = await saved;
    await showFocus(focus && { ...focus, triplet: next ?? focus.triplet });
  } catch (error) {
    if (unsaved) useEditor.setState(before, true);
    throw error;
  }
}

useQueue.subscribe((queue, previous) => {
  const [now, before] = [currentSentence(queue), currentSentence(previous)];
  if (now?.key === before?.key && now?.text === before?.text) {
    // The saved sentence takes over in the same frame as the counts, rather than in one more.
    if (now !== before && useEditor.getState().unsaved) useEditor.setState({ unsaved: undefined });
    return;
  }
  // A new triplet goes along to other sentences of its document, which is how one comes to span several.
  const { draft, part } = useEditor.getState();
  const carried = draft && now && now.document === before?.document ? { draft, selection: firstWord(now) } : {};
  useEditor.setState({ part, ...carried }, true);
});

let exampleText: string | undefined;

/** A selection belongs to one text. */
function followExample(): void {
  if (example()?.text !== exampleText) useEditor.setState({ ...AT_REST, part: "tail" });
  exampleText = example()?.text;
}
useScreen.subscribe(followExample);
useExamples.subscribe(followExample);

export interface Focus {
  readonly sentence: SentenceView;
  readonly triplets: Triplet[];
  readonly triplet: Triplet | undefined;
  readonly isWaiting: boolean;
}

/** What is at the cursor, for components. */
export function useFocus(): Focus | undefined {
  const editor = useEditor(useShallow((state) => state));
  const view = useQueue((queue) => editor.unsaved?.sentence ?? currentSentence(queue));
  const pending = useQueue(isPending);
  const hasFailed = useCore(({ suggestions }) => suggestions.state === "failed");
  if (!view) return undefined;
  const waiting = pending && !hasFailed;
  const triplets = listedTriplets(view, waiting);
  return { sentence: view, triplets, triplet: focusedTriplet(triplets, editor), isWaiting: waiting };
}
