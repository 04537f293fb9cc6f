import { type Phrase, spansKey } from "../../shared/phrase.ts";
import type { Span } from "../../shared/span.ts";
import { formatShare } from "../../shared/wording.ts";
import { client } from "../core/client.ts";
import { showHint } from "../core/notices.ts";
import { choose } from "../parts/chooser.tsx";
import { tripletText } from "../parts/triplet-line.tsx";
import { chooseLabel, needsSwap } from "./choices.ts";
import { consultModel } from "./consult-model.ts";
import { type Draft, edit, firstWord, sentence, useEditor } from "./editor.ts";
import { selectedPhrase, selectSpans, visibleMentions } from "./mention-commands.ts";
import { goTo } from "./queue.ts";
import { mentionAt } from "./sentence-contents.ts";
import { spansByPart } from "./triplet-commands.ts";
import { hull, moveSelection, selectionOf, wordsBetween, wordsOf } from "./word-spans.ts";

/** While a head or a tail is wanted, these keys choose the sentence's mentions, in order. */
export const HINT_KEYS = Array.from("ASDFGHJKLQWERTYUIOPZXCVBNM");

export function wantedPart({ head, tail }: Draft): "head" | "tail" | "relation" {
  return !head ? "head" : !tail ? "tail" : "relation";
}

function draft(): Draft {
  return useEditor.getState().draft!;
}

export function hintedMention(chord: string): Phrase | undefined {
  const state = useEditor.getState().draft;
  return state && wantedPart(state) !== "relation" ? visibleMentions()[HINT_KEYS.indexOf(chord)] : undefined;
}

/** Makes a phrase the part that the new triplet wants next. */
export async function takeMention({ text, spans }: Phrase): Promise<void> {
  const part = wantedPart(draft());
  if (part === "relation") return add(spans);
  const { head } = draft();
  const words = wordsOf(sentence());
  useEditor.setState({ draft: { ...draft(), [part]: { text, spans, type: mentionAt(sentence(), spans)?.type } } });

  // The selection goes to where the next part is likeliest.
  const between = head && spans.length > 0 ? wordsBetween(words, head.spans, spans) : undefined;
  const last = spans.at(-1) ?? head!.spans.at(-1)!;
  if (between) selectSpans([between]);
  else useEditor.setState({ selection: moveSelection(words, selectionOf(words, [last]), 1, false) });
}

function add(relation: Span[] | null, label?: string, swap = false): Promise<void> {
  const [head, tail] = [draft().head!.spans, draft().tail!.spans];
  return edit({ kind: "add", relation, label, ...(swap ? { head: tail, tail: head } : { head, tail }) });
}

function hasBothEnds(): boolean {
  if (draft().tail) return true;
  showHint("Choose the head and the tail first.");
  return false;
}

export async function labelDraft(label: string): Promise<void> {
  if (hasBothEnds()) await add(null, label, needsSwap(label, draft().head!.type, draft().tail!.type));
}

async function complete(): Promise<void> {
  const { head, tail } = draft();
  const { key, start, text } = sentence();
  const [from, to] = hull([...(head?.spans ?? []), ...(tail?.spans ?? [])]);
  if (from < start || to > start + text.length) return showHint("The model completes triplets within one sentence.");

  const fixedTail = tail?.spans.length ? tail : undefined;
  const question = { sentence: key, head: head && hull(head.spans), tail: fixedTail && hull(fixedTail.spans) };
  // The model gets the hull of a discontinuous end, and may have a label fit the other way round.
  const asChosen = (end: Phrase): Phrase =>
    [head, fixedTail].find((chosen) => chosen && spansKey([hull(chosen.spans)]) === spansKey(end.spans)) ?? end;
  await consultModel(client.suggestions.complete(question), (candidates) =>
    choose({
      title: "Completions",
      empty: head ? "The model found no triplet with these words." : "The model found no further triplet.",
      choices: candidates.map((candidate) => {
        const triplet = { ...candidate, head: asChosen(candidate.head), tail: asChosen(candidate.tail) };
        return {
          name: tripletText(triplet),
          detail: formatShare(candidate.confidence),
          onChoose: () => edit({ kind: "add", ...spansByPart(triplet) }),
        };
      }),
    }),
  );
}

/** Goes to the neighbour in the document, whatever the filter. */
async function lookAt(side: "before" | "after"): Promise<void> {
  const { key, document } = sentence();
  const around = await client.sentences.around({ sentence: key, before: 1, after: 1 });
  const [neighbour] = around[side];
  if (neighbour?.document === document) await goTo(neighbour.key);
  else showHint("A triplet stays within its document.");
}

export const draftCommands = {
  async "new-triplet"(): Promise<void> {
    const head = useEditor.getState().selection && selectedPhrase();
    useEditor.setState({ draft: {}, alternative: undefined, selection: firstWord(sentence()) });
    if (head) await takeMention(head);
  },
  "take-words": () => takeMention(selectedPhrase()),
  "skip-part": () => (draft().head ? takeMention({ text: "", spans: [] }) : showHint("A triplet needs a head.")),
  complete,
  "label-draft": () =>
    hasBothEnds() &&
    chooseLabel({
      headType: draft().head!.type,
      tailType: draft().tail!.type,
      onLabel: (label, swap) => add(null, label, swap),
    }),
  "sentence-above": () => lookAt("before"),
  "sentence-below": () => lookAt("after"),
};
