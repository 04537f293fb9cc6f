import { oc, type } from "@orpc/contract";
import { z } from "zod";
import { BulkAction } from "../edits/action.ts";
import { Filter } from "../filter.ts";
import type { Triplet } from "../triplet.ts";
import { job } from "./job.ts";
import { type Page, Paging, SentenceKey, type SentenceView, type Update } from "./views.ts";

const TripletKey = z.object({ sentence: SentenceKey, triplet: z.string() });

export interface TripletRow {
  readonly sentence: SentenceView;
  readonly triplet: Triplet;
}

export const BulkEdit = z.discriminatedUnion("kind", [
  /** Every triplet that passes the filter. Relabelling leaves their status as it is. */
  z.object({ kind: z.literal("filter"), filter: Filter, action: BulkAction }),
  z.object({ kind: z.literal("selection"), triplets: z.array(TripletKey), action: BulkAction }),
  /**
   * "Do the same wherever this occurs": repeats the status, label and attributes of a decided triplet wherever its
   * words recur. An accepted one is also added to unreviewed sentences that lack it. Other decisions stay as they are.
   */
  TripletKey.extend({ kind: z.literal("repeat") }),
]);
export type BulkEdit = z.infer<typeof BulkEdit>;

export interface BulkPreview {
  /** How many triplets would change. */
  readonly total: number;
  /** The first fifty, as they would be. */
  readonly items: TripletRow[];
}

export interface Tally {
  readonly value: string;
  readonly count: number;
}

export interface Facets {
  /** The most frequent relation phrases. */
  readonly relations: Tally[];
  /** The documents' metadata keys, each with its most frequent values. */
  readonly metadata: { readonly key: string; readonly values: Tally[] }[];
}

export const triplets = {
  list: oc.input(Paging.extend({ filter: Filter.optional() })).output(type<Page<TripletRow>>()),
  /** Values to offer in filters. */
  facets: oc.output(type<Facets>()),
  preview: oc.input(BulkEdit).output(job<BulkPreview>()),
  /** One undo step. */
  bulk: oc.input(BulkEdit).output(job<Update & { readonly changed: number }>()),
};
