import { z } from "zod";
import { Offset, Spans } from "../phrase.ts";
import { AttributeValue, Name } from "../schema.ts";

const SomeSpans = Spans.min(1);
const TripletId = z.string();

/** No spans stand for the implied "is"; null for no phrase, which needs a label. */
const Relation = Spans.nullable();

/** What a person does at one sentence. Spans may lie anywhere in its document. A null clears a value. */
export const Action = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("accept"), triplet: TripletId }),
  z.object({ kind: z.literal("reject"), triplet: TripletId }),
  /** Adds an accepted triplet, or accepts the same one if it is there. A new label joins the schema. */
  z.object({ kind: z.literal("add"), head: SomeSpans, relation: Relation, tail: Spans, label: Name.optional() }),
  /** Moves spans and accepts the result, which keeps id and history. A suggestion stays behind, rejected. */
  z.object({
    kind: z.literal("revise"),
    triplet: TripletId,
    head: SomeSpans.optional(),
    relation: Relation.optional(),
    tail: Spans.optional(),
    label: Name.optional(),
  }),
  /** Like `revise`, with head and tail trading places. */
  z.object({ kind: z.literal("swap"), triplet: TripletId }),
  /** Sets the label and accepts. With `swap`, head and tail trade places in the same step. */
  z.object({ kind: z.literal("relabel"), triplet: TripletId, label: Name.nullable(), swap: z.boolean().optional() }),
  /** Sets an attribute of the schema, and accepts a suggestion. */
  z.object({ kind: z.literal("set-attribute"), triplet: TripletId, name: Name, value: AttributeValue.nullable() }),
  /** Deletes a triplet. One that a model suggested is rejected instead, so that it does not come back. */
  z.object({ kind: z.literal("remove"), triplet: TripletId }),

  /** Creates or changes the mention with these spans. A new type joins the schema. */
  z.object({
    kind: z.literal("put-mention"),
    spans: SomeSpans,
    type: Name.nullable().optional(),
    attribute: z.object({ name: Name, value: AttributeValue.nullable() }).optional(),
  }),
  /** Moves a mention, and with it the heads and tails of the accepted triplets that use it. */
  z.object({ kind: z.literal("move-mention"), spans: SomeSpans, to: SomeSpans }),
  /** Forgets a mention's type, entity and attributes. Triplets that use its spans stay. */
  z.object({ kind: z.literal("remove-mention"), spans: SomeSpans }),
  /** Turns down a mention that the term list suggests. */
  z.object({ kind: z.literal("reject-mention"), spans: SomeSpans }),

  /**
   * Decides the listed triplets and declares the sentence complete. List what the user saw: the extractor's other
   * suggestions are dropped, so one that arrived a moment ago is never accepted unseen.
   */
  z.object({ kind: z.literal("review"), accept: z.array(TripletId), reject: z.array(TripletId) }),
  z.object({ kind: z.literal("unreview") }),
  z.object({ kind: z.literal("note"), note: z.string().max(100_000) }),
  z.object({ kind: z.literal("flag"), flagged: z.boolean() }),
  /** Starts a new sentence at this offset. */
  z.object({ kind: z.literal("split"), at: Offset }),
  /** Joins the sentence with the next one of its document. */
  z.object({ kind: z.literal("join") }),
]);
export type Action = z.infer<typeof Action>;

/** What can be done to many triplets at once. */
export const BulkAction = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("accept") }),
  z.object({ kind: z.literal("reject") }),
  z.object({ kind: z.literal("relabel"), label: Name.nullable() }),
]);
export type BulkAction = z.infer<typeof BulkAction>;
