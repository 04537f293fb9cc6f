import { z } from "zod";
import { Decision, Origin, Signature, Status } from "../../shared/decision.ts";
import { Metadata } from "../../shared/document.ts";
import { Entity } from "../../shared/entity.ts";
import { Offset, SpanBounds, Spans } from "../../shared/phrase.ts";
import { Attributes, Name } from "../../shared/schema.ts";
import { Inference } from "../../shared/triplet.ts";
import { Id } from "./json-records.ts";

// The records of Tercet's JSONL. Offsets count code points. A null, as data frames write it, is a field left out.

const MentionRecord = z.object({
  text: z.string().nullish(),
  spans: Spans,
  type: Name.nullish(),
  entity: Id.nullish(),
  attributes: Attributes.nullish(),
  status: Status.nullish(),
  origin: Origin.nullish(),
  signature: Signature.nullish(),
});
export type MentionRecord = z.infer<typeof MentionRecord>;

const FilledMentionRecord = MentionRecord.extend({ spans: Spans.min(1, "at least one span is needed") });

const TripletRecord = z.object({
  id: Id.nullish(),
  head: MentionRecord,
  relation: z.object({ text: z.string().nullish(), spans: Spans.nullish() }).nullish(),
  tail: MentionRecord,
  label: Name.nullish(),
  confidence: z.number().min(0).max(1).nullish(),
  status: Status.nullish(),
  origin: Origin.nullish(),
  extractor: z.string().nullish(),
  rule: Inference.omit({ id: true }).nullish(),
  attributes: Attributes.nullish(),
  history: z.array(Decision).nullish(),
});
export type TripletRecord = z.infer<typeof TripletRecord>;

const SentenceRecord = z.object({
  span: SpanBounds,
  /** Who reviewed it. Whether it is reviewed is the document's `reviewed`. */
  signature: Signature.partial().nullish(),
  note: z.string().nullish(),
  flagged: z.boolean().nullish(),
  audit: z.boolean().nullish(),
  submissions: z.array(Signature.extend({ triplets: z.array(TripletRecord) })).nullish(),
});

const EntityRecord = z.object({
  id: Id.pipe(Entity.shape.id),
  name: Entity.shape.name,
  aliases: Entity.shape.aliases.nullish(),
  externalId: Id.nullish(),
});

export const DocumentRecord = z.object({
  id: Id.nullish(),
  text: z.string(),
  textSha256: z.hex().length(64).nullish(),
  metadata: Metadata.nullish(),
  tokenised: z.boolean().nullish(),
  pageStarts: z.array(Offset).nullish(),
  reviewed: z.union([z.boolean(), Spans], "expected true, false or a list of ranges").nullish(),
  sentences: z.array(SentenceRecord).nullish(),
  triplets: z.array(TripletRecord).nullish(),
  mentions: z.array(FilledMentionRecord).nullish(),
  entities: z.array(EntityRecord).nullish(),
});
export type DocumentRecord = z.infer<typeof DocumentRecord>;
