import { oc, type } from "@orpc/contract";
import { z } from "zod";
import { Action } from "../edits/action.ts";
import type { Statement } from "../edits/suggest.ts";
import type { Extraction } from "../extraction.ts";
import { Filter } from "../filter.ts";
import { SpanBounds } from "../phrase.ts";
import { job } from "./job.ts";
import { type Page, Paging, SentenceKey, type SentenceView, type Update } from "./views.ts";

const Reach = z.int().min(0).max(1000);

export interface Neighbourhood {
  /** Both in document order. */
  readonly before: SentenceView[];
  readonly after: SentenceView[];
  /** The sentence asked for, whether it passes the filter or not. Null if there is none to start from. */
  readonly current: SentenceView | null;
}

export const sentences = {
  /** A page of the sentences that pass the filter. With `{ document }` it is the reading view. */
  list: oc.input(Paging.extend({ filter: Filter.optional() })).output(type<Page<SentenceView>>()),
  /**
   * The review queue: a sentence and its nearest neighbours that pass the filter. Without `sentence` it starts where
   * the user left off, or else at the first that passes. A key that a join removed leads to the joined sentence.
   */
  around: oc
    .input(z.object({ sentence: SentenceKey.optional(), filter: Filter.optional(), before: Reach, after: Reach }))
    .output(type<Neighbourhood>()),
  /** These sentences, in this order, less any that are no longer in the project. */
  get: oc.input(z.object({ sentences: z.array(SentenceKey).max(1000) })).output(type<SentenceView[]>()),
  /**
   * The keys of the unreviewed sentences that pass the filter and would teach the extractor most, apart from the
   * `queued` ones. It takes the extractor a few seconds, and gives fewer than `count` only when no more are left.
   */
  instructive: oc
    .input(z.object({ count: z.int().min(1).max(50), filter: Filter.optional(), queued: z.array(SentenceKey) }))
    .output(type<string[]>()),
};

export const edits = {
  /** Calls take effect in the order in which they are sent. "not-saved" means that nothing changed. */
  apply: oc
    .input(z.object({ sentence: SentenceKey, action: Action, blind: z.boolean().optional() }))
    .output(type<Update>()),
  /** Null when there is nothing to undo or redo. */
  undo: oc.output(type<Update | null>()),
  redo: oc.output(type<Update | null>()),
};

/** A triplet that the search explored, with offsets in the document. It suits `add` and `revise`. */
export type Candidate = Statement & Pick<Extraction, "confidence" | "chosen" | "edge">;

export const suggestions = {
  /**
   * Says where the user is, and returns at once. Pending sentences from there on get their suggestions, which arrive
   * as events. The sentence at the cursor changes only in answer to this call: after retraining, call it again.
   * `ahead` lists the next sentences if the queue is not in document order.
   */
  follow: oc
    .input(z.object({ sentence: SentenceKey, filter: Filter.optional(), ahead: z.array(SentenceKey).optional() }))
    .output(type<void>()),
  /** Suggests for every pending sentence that passes the filter. */
  all: oc.input(z.object({ filter: Filter.optional() })).output(job<{ readonly sentences: number }>()),
  /** Everything that the search explored; with `triplet`, only the alternatives to that one, closest first. */
  explored: oc.input(z.object({ sentence: SentenceKey, triplet: z.string().optional() })).output(type<Candidate[]>()),
  /**
   * Triplets with this head and tail, best first; a labelled one may have the two swapped. With neither, those that
   * the search passed over. Nothing is stored.
   */
  complete: oc
    .input(z.object({ sentence: SentenceKey, head: SpanBounds.optional(), tail: SpanBounds.optional() }))
    .output(type<Candidate[]>()),
};
