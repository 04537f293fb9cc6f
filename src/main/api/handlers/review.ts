import { findTriplet } from "../../../shared/edits/apply.ts";
import { TercetError } from "../../../shared/error.ts";
import type { Filter } from "../../../shared/filter.ts";
import type { Sentence } from "../../../shared/sentence.ts";
import { findSentences, nearest } from "../../project/query.ts";
import type { Located, Snapshot } from "../../project/snapshot.ts";
import { alternativesTo, candidatesOf, completions } from "../candidates.ts";
import { draftAction } from "../edit.ts";
import { nextToLearnFrom } from "../learning-order.ts";
import { locateAll } from "../suggester.ts";
import { inputOf } from "../training-sentences.ts";
import { skipNotFound } from "../update.ts";
import { viewOf, viewsOf } from "../views.ts";
import type { Workspace } from "../workspace.ts";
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

  get: inProject.sentences.get.handler(({ context: { workspace }, input }) =>
    workspace.read(async (snapshot) => viewsOf(snapshot, await locateAll(snapshot, input.sentences))),
  ),

  instructive: inProject.sentences.instructive.handler(({ context: { workspace, suggester }, input, signal }) =>
    workspace.read((snapshot) =>
      nextToLearnFrom(snapshot, input, (inputs) => suggester.explore(inputs, { signal, background: true })),
    ),
  ),
};

/** Calls take their turn before their input is validated, which takes longer for some than for others. */
const inOrder = inProject.edits.use(({ context, next }) => context.arrivals.run(() => next()));

/** After these the sentence at the cursor may be another one than the extractor saw. */
const RESHAPING = new Set(["split", "join", "unreview"]);

export const edits = {
  apply: inOrder.apply.handler(async ({ context: { workspace, suggester }, input: { sentence, action, blind } }) => {
    const update = await workspace.edit(async (draft) => {
      const { audit } = (await draft.snapshot.locate(sentence)).sentence;
      return draftAction(draft, sentence, action, workspace.editor(draft, { blind: blind || audit }));
    });
    if (RESHAPING.has(action.kind)) suggester.refresh({ cursor: true });
    return update;
  }),
  undo: inOrder.undo.handler(({ context: { workspace, suggester } }) =>
    workspace.travel("undo").finally(() => suggester.refresh({ cursor: false })),
  ),
  redo: inOrder.redo.handler(({ context: { workspace, suggester } }) =>
    workspace.travel("redo").finally(() => suggester.refresh({ cursor: false })),
  ),
};

async function sentenceToExplore(workspace: Workspace, key: string): Promise<Sentence> {
  const { sentence } = await workspace.read((snapshot) => snapshot.locate(key));
  if (sentence.audit && !sentence.reviewed) {
    throw new TercetError("bad-input", "This sentence is in the blind audit, so the extractor says nothing about it.");
  }
  return sentence;
}

export const suggestions = {
  follow: inProject.suggestions.follow.handler(({ context, input }) => context.suggester.follow(input.sentence, input)),

  all: inProject.suggestions.all.handler(({ context: { workspace, suggester }, input, signal }) =>
    workspace.job(signal, async (options) => ({ sentences: await suggester.suggestAll(input.filter, options) })),
  ),

  explored: inProject.suggestions.explored.handler(async ({ context: { workspace, suggester }, input, signal }) => {
    const sentence = await sentenceToExplore(workspace, input.sentence);
    const triplet = input.triplet === undefined ? undefined : findTriplet(sentence, input.triplet);
    // A triplet's alternatives are of its own kind, whichever kind of suggestions is in use.
    const kind = triplet && (triplet.relation ? "open" : "labelled");
    const [explored] = await suggester.explore([inputOf(sentence)], { signal }, kind);
    const candidates = candidatesOf(sentence, explored!);
    return triplet ? alternativesTo(sentence, triplet, candidates) : candidates;
  }),

  complete: inProject.suggestions.complete.handler(async ({ context: { workspace, suggester }, input, signal }) =>
    completions(suggester, await sentenceToExplore(workspace, input.sentence), input, { signal }),
  ),
};
