import type { BulkEdit } from "../../shared/contract/triplets.ts";
import type { BulkAction } from "../../shared/edits/action.ts";
import { applyBulkAction, findTriplet } from "../../shared/edits/apply.ts";
import type { Editor } from "../../shared/edits/editor.ts";
import { changeTriplets } from "../../shared/edits/passage.ts";
import { repetitionOf } from "../../shared/edits/repeat.ts";
import type { Sentence } from "../../shared/sentence.ts";
import type { Triplet } from "../../shared/triplet.ts";
import { matcherOf } from "../project/matcher.ts";
import { outlineTriplet } from "../project/outline.ts";
import type { Rewrite, Rewritten } from "../project/rewrite.ts";
import { placeOf } from "../project/shard.ts";
import type { Snapshot } from "../project/snapshot.ts";

const VERBS: Record<BulkAction["kind"], string> = { accept: "Accept", reject: "Reject", relabel: "Relabel" };

export function describeBulk(edit: BulkEdit, count: number): string {
  const triplets = count === 1 ? "a triplet" : `${count.toLocaleString("en")} triplets`;
  return edit.kind === "repeat" ? `Do the same for ${triplets}` : `${VERBS[edit.action.kind]} ${triplets}`;
}

/** The triplets that a rewrite added to a sentence or changed in it. */
export function changedTriplets({ sentence, after }: Rewritten): Triplet[] {
  return after.triplets.filter((triplet) => !sentence.triplets.includes(triplet));
}

export async function bulkRewrite(snapshot: Snapshot, edit: BulkEdit, editor: Editor): Promise<Rewrite> {
  if (edit.kind === "repeat") {
    const { sentence } = await snapshot.locate(edit.sentence);
    const repetition = repetitionOf(sentence, findTriplet(sentence, edit.triplet), editor);
    return {
      select: (outline) => outline.filter(({ folded }) => repetition.mayOccurIn(folded)),
      change: repetition.applyTo,
    };
  }
  const { select, isChosen } = edit.kind === "filter" ? byFilter(snapshot, edit) : bySelection(edit);
  return {
    select,
    change: (sentence) =>
      changeTriplets(sentence, (passage, triplet) =>
        isChosen(sentence, triplet) ? applyBulkAction(passage, triplet, edit.action, editor) : passage,
      ),
  };
}

interface Choice extends Pick<Rewrite, "select"> {
  readonly isChosen: (sentence: Sentence, triplet: Triplet) => boolean;
}

function byFilter({ state }: Snapshot, { filter }: Extract<BulkEdit, { kind: "filter" }>): Choice {
  const matcher = matcherOf(filter, state);
  return {
    select: (outline) => matcher.sentences(outline),
    isChosen: (sentence, triplet) => matcher.triplet(outlineTriplet(sentence, triplet)),
  };
}

/** A triplet is found by its document and id, which a split or join since the selection leaves as they are. */
function bySelection({ triplets }: Extract<BulkEdit, { kind: "selection" }>): Choice {
  const documents = new Set(triplets.map(({ sentence }) => placeOf(sentence).document));
  const ids = new Set(triplets.map(({ sentence, triplet }) => `${placeOf(sentence).document}:${triplet}`));
  return {
    select: (outline) => outline.filter(({ header }) => documents.has(header.id)),
    isChosen: ({ document }, { id }) => ids.has(`${document}:${id}`),
  };
}
