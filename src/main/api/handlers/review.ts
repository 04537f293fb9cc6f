import { findTriplet } from "../../../shared/edits/apply.ts";
import type { Filter } from "../../../shared/filter.ts";
import { findSentences, nearest } from "../../project/query.ts";
import type { Located, Snapshot } from "../../project/snapshot.ts";
import { alternativesTo, candidatesOf, withinSentence } from "../candidates.ts";
import { draftAction } from "../edit.ts";
import { skipNotFound } from "../update.ts";
import { viewOf, viewsOf } from "../views.ts";
import { inProject } from "./procedures.ts";

/** Where the user left off if that passes the filter, or else the next sentence that does, or else the first. */
async function resume(snapshot: Snapshot, cursor: string | undefined, filter?: Filter): Promise<Located | undefined> {
  const left = cursor === undefined ? undefined : await snapshot.locate(cursor).catch(skipNotFound);
  const [next] = left ? await nearest(snapshot, { ...left, index: left.index - 1 }, 1, 1, filter) : [];
  return next ?? (await nearest(snapshot, undefined, 1, 1, filter))[0];
}

export const sentences = {
  list: inProject.sentences.list.handler(({ context: { workspace }, input, signal }) =>
    workspace.read(async (snapshot) => {
      const { total, items } = await findSentences(snapshot, input, signal);
      return { total, items: await viewsOf(snapshot, items) };
    }),
  ),

  around: inProject.sentences.around.handler(({ context: { workspace }, input: { sentence, filter, before, after } }) =>
    workspace.read(async (snapshot) => {
      const current = await (sentence ? snapshot.locate(sentence) : resume(snapshot, workspace.project.cursor, filter));
      if (!current) return { before: [], current: null, after: [] };
      return {
        before: await viewsOf(snapshot, (await nearest(snapshot, current, -1, before, filter)).reverse()),
        current: await viewOf(snapshot, current),
        after: await viewsOf(snapshot, await nearest(snapshot, current, 1, after, filter)),
      };
    }),
  ),
};

/** Calls take their turn before their input is validated, which takes longer for some than for others. */
const inOrder = inProject.edits.use(({ context, next }) => context.arrivals.run(() => next()));

/** After these the sentence at the cursor may be another one than the extractor saw. */
const RESHAPING = new Set(["split", "join", "unreview"]);

export const edits = {
  apply: inOrder.apply.handler(async ({ context: { workspace, suggester }, input: { sentence, action, blind } }) => {
    const update = await workspace.edit((draft) =>
      draftAction(draft, sentence, action, workspace.editor(draft, { blind: blind || undefined })),
    );
    if (RESHAPING.has(action.kind)) suggester.refresh({ cursor: true });
    return update;
  }),
  undo: inOrder.undo.handler(({ context: { workspace, suggester } }) =>
    workspace.travel("undo").finally(() => suggester.refresh({ cursor: true })),
  ),
  redo: inOrder.redo.handler(({ context: { workspace, suggester } }) =>
    workspace.travel("redo").finally(() => suggester.refresh({ cursor: true })),
  ),
};

export const suggestions = {
  follow: inProject.suggestions.follow.handler(({ context, input }) =>
    context.suggester.follow(input.sentence, input.filter),
  ),

  all: inProject.suggestions.all.handler(({ context: { workspace, suggester }, input, signal }) =>
    workspace.job(signal, async (options) => ({ sentences: await suggester.suggestAll(input.filter, options) })),
  ),

  explored: inProject.suggestions.explored.handler(async ({ context: { workspace, suggester }, input, signal }) => {
    const { sentence } = await workspace.read((snapshot) => snapshot.locate(input.sentence));
    const candidates = candidatesOf(sentence, await suggester.explore({ text: sentence.text }, signal));
    return input.triplet ? alternativesTo(sentence, findTriplet(sentence, input.triplet), candidates) : candidates;
  }),

  complete: inProject.suggestions.complete.handler(async ({ context: { workspace, suggester }, input, signal }) => {
    const { sentence } = await workspace.read((snapshot) => snapshot.locate(input.sentence));
    const fixed = {
      head: input.head && withinSentence(sentence, input.head),
      tail: input.tail && withinSentence(sentence, input.tail),
    };
    const explored = await suggester.explore({ text: sentence.text, fixed }, signal);
    // The search keeps to whole words, while the user's spans may not.
    const chosen = {
      ...(fixed.head && { head: fixed.head }),
      ...(fixed.tail && { tail: fixed.tail }),
    };
    return candidatesOf(
      sentence,
      explored.map((extraction) => ({ ...extraction, ...chosen })),
    );
  }),
};
