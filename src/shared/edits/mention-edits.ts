import type { Mention } from "../mention.ts";
import { overlap, type Phrase, spansKey } from "../phrase.ts";
import type { Span } from "../span.ts";
import type { Triplet } from "../triplet.ts";
import type { Editor } from "./editor.ts";
import { chosenPhrase, mentionAt, type Passage, withMention, withoutMention } from "./passage.ts";
import { isProvisional } from "./suggest.ts";

/** Changes the mention at some spans, creating it if need be. It is accepted unless `changes` says otherwise. */
export function changeMention(
  passage: Passage,
  spans: readonly Span[],
  changes: Partial<Mention>,
  { signature }: Editor,
): Passage {
  const phrase = chosenPhrase(passage, spans);
  const mention = mentionAt(passage, phrase.spans) ?? { ...phrase, origin: "person" };
  return withMention(passage, { ...mention, status: "accepted", ...changes, signature });
}

/** The triplets, other than rejected ones, whose head or tail has these spans. */
export function usersOf(passage: Passage, spans: readonly Span[]): Triplet[] {
  const key = spansKey(spans);
  return passage
    .flatMap((sentence) => sentence.triplets)
    .filter(({ status, head, tail }) => status !== "rejected" && [head, tail].some((p) => spansKey(p.spans) === key));
}

/**
 * After a boundary of a head or tail has moved, takes along its type, entity and attributes.
 * The old mention stays while another triplet uses it.
 */
export function carryMention(passage: Passage, from: Phrase, to: Phrase, { signature }: Editor): Passage {
  const mention = mentionAt(passage, from.spans);
  if (!mention || overlap(from.spans, to.spans) === 0 || mentionAt(passage, to.spans)) return passage;
  const rest = usersOf(passage, from.spans).length > 0 ? passage : withoutMention(passage, from.spans);
  return withMention(rest, {
    ...mention,
    ...to,
    status: isProvisional(mention) ? "accepted" : mention.status,
    signature,
  });
}

/** Accepting a triplet accepts the mentions that were suggested with it. */
export function acceptMentions(passage: Passage, { head, tail }: Triplet, { signature }: Editor): Passage {
  return [head, tail].reduce((result, { spans }) => {
    const mention = mentionAt(result, spans);
    return mention?.status === "suggested"
      ? withMention(result, { ...mention, status: "accepted", signature })
      : result;
  }, passage);
}
