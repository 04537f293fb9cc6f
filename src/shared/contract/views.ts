import { z } from "zod";
import type { StoredExample } from "../curation.ts";
import type { Status } from "../decision.ts";
import type { DocumentHeader } from "../document.ts";
import type { Entity } from "../entity.ts";
import type { Extractors } from "../extractor-version.ts";
import type { Phrase } from "../phrase.ts";
import type { Schema } from "../schema.ts";
import type { Sentence } from "../sentence.ts";
import type { Assignment } from "../team.ts";

/** Names a sentence of the open project. It is opaque, and the first half of a split or join keeps it. */
export const SentenceKey = z.string();

export const Paging = z.object({ offset: z.int().nonnegative(), limit: z.int().min(0).max(5000) });

export interface Page<Item> {
  readonly total: number;
  readonly items: Item[];
}

export interface Counts {
  readonly documents: number;
  readonly sentences: number;
  readonly reviewed: number;
  readonly triplets: Readonly<Record<Status, number>>;
}

export interface ProjectSummary {
  readonly folder: string;
  readonly name: string;
  readonly counts: Counts;
  readonly schema: Schema;
  readonly extractors: Extractors;
  readonly terms: number;
  /** How many synthetic examples are kept. */
  readonly examples: number;
  /** Present if the project is a work package. */
  readonly assignment?: Assignment;
  /** What undo and redo would take back or repeat, such as "Accept a triplet". */
  readonly undo?: string;
  readonly redo?: string;
  /** Over the latest half hour of work, without pauses and bulk edits. Absent until there is a minute of it. */
  readonly pace?: { readonly tripletsPerMinute: number; readonly sentencesPerMinute: number };
  /** What was found damaged since the project was opened, and what was done about it. */
  readonly notices: string[];
}

/** A mention that the term list suggests. */
export interface TermMatch extends Phrase {
  readonly type?: string;
  readonly externalId?: string;
}

export interface SentenceView extends Sentence {
  readonly key: string;
  /** Its place among all the project's sentences, from 0. */
  readonly position: number;
  readonly header: DocumentHeader;
  /** The current extractor has yet to make its suggestions. */
  readonly pending: boolean;
  /** The other sentences that its triplets reach into, in order. */
  readonly context: (Sentence & { readonly key: string })[];
  /** The entities of the mentions here and in `context`. */
  readonly entities: Entity[];
  readonly termMatches: TermMatch[];
}

/** What an edit changed. By the time that it arrives, the edit is on disk. */
export interface Update {
  /** Rises by one with each update, and is the same in a reply and in its event. */
  readonly revision: number;
  readonly summary: ProjectSummary;
  readonly sentences: SentenceView[];
  readonly examples?: { readonly put: StoredExample[]; readonly remove: string[] }[];
  /** More changed than `sentences` shows, or positions moved: fetch again whatever is on screen. */
  readonly refetch: boolean;
  /** Where the edit took effect: the triplet that was added or changed, or the place of an undo. */
  readonly focus?: { readonly sentence: string; readonly triplet?: string };
}
