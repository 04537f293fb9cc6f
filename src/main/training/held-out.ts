import { hash } from "node:crypto";
import type { TrainingSentence } from "../../shared/training.ts";
import type { HoldOut } from "../extraction/extractor-file.ts";

/** With fewer held-out sentences, a score says too little to be worth their loss to training. */
export const MIN_HELD_OUT = 30;
/** With fewer groups, a fifth of them could be none or most of the sentences. */
const MIN_GROUPS = 25;

type Sentence = Pick<TrainingSentence, "text" | "group" | "complete">;

export interface Split<Given> {
  readonly training: readonly Given[];
  /** Complete sentences only. */
  readonly heldOut: readonly Given[];
}

function normalised(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, "");
}

/** The same for texts that differ only in case, spacing or punctuation. */
export function hashOf(text: string): number {
  return hash("sha256", normalised(text), "buffer").readUInt32LE();
}

/** Membership depends on nothing but a sentence's own text or group, so it stays as the project grows. */
export function splitBy<Given extends Sentence>(holdOut: HoldOut, sentences: readonly Given[]): Split<Given> {
  if (holdOut === "nothing") return { training: sentences, heldOut: [] };
  const fifth = sentences.filter(({ text, group }) => hashOf(holdOut === "group" ? group : text) % 5 === 0);
  // A copy of a held-out sentence in another group would give its answer away.
  const texts = new Set(fifth.map(({ text }) => normalised(text)));
  return {
    training: sentences.filter(({ text }) => !texts.has(normalised(text))),
    heldOut: fifth.filter(({ complete }) => complete),
  };
}

/** By group where groups are many, else by sentence, and nothing if that leaves too little to measure or to learn from. */
export function chooseHoldOut(sentences: readonly Sentence[]): HoldOut {
  const groups = new Set(sentences.filter(({ complete }) => complete).map(({ group }) => group));
  const options: HoldOut[] = groups.size >= MIN_GROUPS ? ["group", "sentence"] : ["sentence"];
  const suits = (holdOut: HoldOut): boolean => {
    const { training, heldOut } = splitBy(holdOut, sentences);
    return heldOut.length >= MIN_HELD_OUT && training.filter(({ complete }) => complete).length >= heldOut.length;
  };
  return options.find(suits) ?? "nothing";
}
