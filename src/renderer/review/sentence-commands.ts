import { formatNumber } from "../../shared/wording.ts";
import { client } from "../core/client.ts";
import { showHint } from "../core/notices.ts";
import { useCore } from "../core/project.ts";
import { ask } from "../parts/dialog.tsx";
import { AT_REST, edit, isWaiting, save, sentence, useEditor, visibleTriplets } from "./editor.ts";
import { showNextPanel } from "./panel.ts";
import { goTo, step } from "./queue.ts";
import { keepAlternative } from "./triplet-commands.ts";
import { selectedSpans } from "./word-spans.ts";

async function finishSentence(verdict: "accept" | "reject"): Promise<void> {
  // A reviewed sentence teaches that it has no other triplets, so a key that outran the suggestions must not count.
  if (isWaiting() && visibleTriplets().length === 0) {
    return showHint("The suggestions are on their way. Press → to skip this sentence.");
  }
  if (verdict === "accept") await keepAlternative();
  const open = visibleTriplets().flatMap(({ id, status }) => (status === "suggested" ? [id] : []));
  if (sentence().reviewed && open.length === 0) return move(1);
  await reviewAndMoveOn({ accept: [], reject: [], [verdict]: open });
}

/** Decides the triplets with these ids, and marks the sentence as reviewed. */
export async function reviewAndMoveOn(verdicts: { accept: string[]; reject: string[] }): Promise<void> {
  const { key } = sentence();
  // The next sentence shows while this one is saved. Later keys wait for both, and a failure leads back here.
  try {
    await Promise.all([save({ kind: "review", ...verdicts }), move(1)]);
  } catch (error) {
    await goTo(key);
    throw error;
  }
}

async function move(direction: 1 | -1): Promise<void> {
  if (!(await step(direction))) showHint(`This is the ${direction > 0 ? "end" : "start"} of the queue.`);
}

async function goToNumber(text: string): Promise<void> {
  const number = Number(text.replaceAll(/[\s,]/g, ""));
  const page =
    Number.isSafeInteger(number) && number > 0 && (await client.sentences.list({ offset: number - 1, limit: 1 }));
  if (!page || !page.items[0]) throw new Error(`There is no sentence number ${text}.`);
  await goTo(page.items[0].key);
}

export const sentenceCommands = {
  "accept-sentence": () => finishSentence("accept"),
  "reject-sentence": () => finishSentence("reject"),
  "next-sentence": () => move(1),
  "previous-sentence": () => move(-1),
  "go-to-sentence": () =>
    ask({
      title: "Go to a sentence",
      label: `Its number, from 1 to ${formatNumber(useCore.getState().summary!.counts.sentences)}`,
      submitLabel: "Go",
      onAnswer: goToNumber,
    }),
  unreview: () => sentence().reviewed && edit({ kind: "unreview" }),
  flag: () => save({ kind: "flag", flagged: !sentence().flagged }),
  note(): void {
    const { key, note } = sentence();
    ask({
      title: "Note",
      label: "A note on this sentence",
      initial: note,
      allowEmpty: true,
      onAnswer: (text) => save({ kind: "note", note: text }, key),
    });
  },
  join: () => edit({ kind: "join" }),
  split: () => edit({ kind: "split", at: selectedSpans(useEditor.getState().selection!)[0]![0] }),
  "next-panel": showNextPanel,
  cancel: () => useEditor.setState(AT_REST),
};
