import type { Action } from "../../shared/edits/action.ts";
import { applyAction, DESCRIPTIONS, reachOf } from "../../shared/edits/apply.ts";
import type { Editor } from "../../shared/edits/editor.ts";
import type { Passage } from "../../shared/edits/passage.ts";
import { extentOf, overlap, type Phrase } from "../../shared/phrase.ts";
import type { Span } from "../../shared/span.ts";
import { spansOf } from "../../shared/triplet.ts";
import type { Draft } from "../project/draft.ts";
import type { StepInfo } from "../project/project.ts";
import type { Located } from "../project/snapshot.ts";
import type { Shard } from "../project/stored.ts";
import { keyAt } from "./views.ts";

/** Drafts what a person does at one sentence. */
export async function draftAction(draft: Draft, key: string, action: Action, editor: Editor): Promise<StepInfo> {
  const { snapshot } = draft;
  const located = await snapshot.locate(key);
  const reach = reachOf(located.sentence, action);
  const movesMentions = action.kind === "revise" || action.kind === "move-mention";
  if (movesMentions) reach.push(...reachOfLater(await snapshot.read(located.shard), located, reach));
  const before = await snapshot.passage(located, reach);
  const sentences = before.map(({ sentence }) => sentence);
  const { passage, triplet } = applyAction(sentences, located.sentence, action, editor);
  await draft.putPassage(before, passage);
  const [was, now] = [progressOf(sentences), progressOf(passage)];
  const isWork = action.kind !== "split" && action.kind !== "join";
  return {
    description: DESCRIPTIONS[action.kind],
    focus: { sentence: keyAt(located), triplet },
    work: { triplets: now.accepted - was.accepted, sentences: isWork ? now.reviewed - was.reviewed : 0 },
  };
}

/** The spans of the triplets further on in the shard that reach back here, and so may share a mention. */
function reachOfLater({ sentences }: Shard, { index, sentence }: Located, reach: readonly Span[]): Span[] {
  const [, end] = extentOf(reach);
  const startsHere = (phrase: Phrase | undefined): boolean => (phrase?.spans[0]?.[0] ?? end) < end;
  return sentences
    .slice(index + 1)
    .filter((later) => later.document === sentence.document)
    .flatMap((later) =>
      later.triplets.filter((t) => startsHere(t.head) || startsHere(t.relation) || startsHere(t.tail)),
    )
    .map(spansOf)
    .filter((spans) => overlap(spans, reach) > 0)
    .flat();
}

function progressOf(passage: Passage): { accepted: number; reviewed: number } {
  return {
    accepted: passage.flatMap(({ triplets }) => triplets).filter(({ status }) => status === "accepted").length,
    reviewed: passage.filter(({ reviewed }) => reviewed).length,
  };
}
