import { z } from "zod";
import { StoredExample } from "../../shared/curation.ts";
import { DocumentHeader } from "../../shared/document.ts";
import { Entity, Term } from "../../shared/entity.ts";
import { Extractors } from "../../shared/extractor-version.ts";
import { WordLists } from "../../shared/rule-lists.ts";
import { Schema } from "../../shared/schema.ts";
import { Sentence } from "../../shared/sentence.ts";
import { StoredRule } from "../../shared/stored-rule.ts";
import { Assignment } from "../../shared/team.ts";

// What a project's files hold. docs/project-format.md explains how they work together.

/** Format 2 only added optional fields, so a project of format 1 reads as it is. */
export const FORMAT = 2;

export const DATA_FILE = /^(\d+|catalog)-[\w-]+\.json$/;

/** A file in `shards/`. It never changes: new content gets a new name. */
export const FileRef = z.object({
  name: z.string().regex(DATA_FILE),
  checksum: z.hex().length(64),
  bytes: z.int().positive(),
  /** It holds the effect of the journal up to this entry. */
  seq: z.int(),
});
export type FileRef = z.infer<typeof FileRef>;

/** Consecutive sentences of the project, with the headers of their documents. A document can go on in the next. */
export const Shard = z.compile(z.object({ documents: z.array(DocumentHeader), sentences: z.array(Sentence) }));
export type Shard = z.infer<typeof Shard>;

export const ShardCounts = z.object({
  /** The documents that begin in this shard. */
  documents: z.int(),
  sentences: z.int(),
  reviewed: z.int(),
  accepted: z.int(),
  suggested: z.int(),
  rejected: z.int(),
});
export type ShardCounts = z.infer<typeof ShardCounts>;

export const ShardRef = z.object({ id: z.int().positive(), file: FileRef, counts: ShardCounts });
export type ShardRef = z.infer<typeof ShardRef>;

export const Settings = z.object({
  schema: Schema,
  terms: z.array(Term),
  extractors: Extractors,
  assignment: Assignment.optional(),
  /** Present once the user has edited them. Undoing that leaves null. */
  wordLists: WordLists.nullish(),
});
export type Settings = z.infer<typeof Settings>;

/** Whatever belongs to no single document. */
export const Catalog = Settings.extend({
  entities: z.array(Entity),
  examples: z.array(StoredExample).optional(),
  rules: z.array(StoredRule).optional(),
});
export type Catalog = z.infer<typeof Catalog>;

/** The parts of the catalog that change item by item. */
export type Collection = "entities" | "examples" | "rules";
export type ItemOf<Kind extends Collection> = NonNullable<Catalog[Kind]>[number];

/** Each change states the new value outright, so applying it needs neither the old value nor the shard. */
export const Change = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("sentences"),
    shard: z.int(),
    put: z.array(Sentence),
    remove: z.array(z.string()),
    counts: ShardCounts,
  }),
  z.object({ kind: z.literal("put-shard"), shard: ShardRef }),
  z.object({ kind: z.literal("remove-shard"), shard: z.int() }),
  z.object({ kind: z.literal("entities"), put: z.array(Entity), remove: z.array(z.string()) }),
  z.object({ kind: z.literal("examples"), put: z.array(StoredExample), remove: z.array(z.string()) }),
  z.object({ kind: z.literal("rules"), put: z.array(StoredRule), remove: z.array(z.string()) }),
  z.object({ kind: z.literal("settings"), put: Settings.partial() }),
]);
export type Change = z.infer<typeof Change>;

/** An edit as the undo history lists it. It holds no text of any document. */
export const Step = z.object({
  /** Its entry in the journal. */
  seq: z.int(),
  description: z.string(),
  /** Milliseconds since 1970. */
  time: z.number(),
  focus: z.object({ sentence: z.string(), triplet: z.string().optional() }).optional(),
  /** How many more triplets are accepted and sentences reviewed, if it was made at one sentence. */
  work: z.object({ triplets: z.int(), sentences: z.int() }).optional(),
  /** The shard files that undoing or redoing it needs. */
  files: z.array(z.string()).optional(),
  /** The size of the shard files that it replaced. */
  bytes: z.int().optional(),
});
export type Step = z.infer<typeof Step>;

const Applied = z.object({ seq: z.int(), changes: z.array(Change) });

/** A line of the journal. */
export const Entry = z.discriminatedUnion("kind", [
  Applied.extend({ kind: z.literal("edit"), inverse: z.array(Change), step: Step }),
  /** `automatic` is what no one would undo: new suggestions and new extractor versions. */
  Applied.extend({ kind: z.enum(["undo", "redo", "automatic"]) }),
]);
export type Entry = z.infer<typeof Entry>;

export const Manifest = z.object({
  format: z.int().min(1).max(FORMAT),
  /** When it was written, in milliseconds since 1970. */
  time: z.number(),
  /** The last journal entry that its files include. */
  seq: z.int(),
  /** The journal, backups and extractors from before this entry must not survive: they may hold purged text. */
  purged: z.int(),
  shards: z.array(ShardRef),
  catalog: FileRef.optional(),
  /** In both, the next step to take is the last. */
  undo: z.array(Step),
  redo: z.array(Step),
  /** The key of the sentence where the user left off. */
  cursor: z.string().optional(),
});
export type Manifest = z.infer<typeof Manifest>;
