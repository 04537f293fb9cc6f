import { oc, type } from "@orpc/contract";
import { z } from "zod";
import { Attribute, EntityType, Label, Name, SchemaList } from "../schema.ts";
import type { TripletPhrases } from "../triplet.ts";
import { job } from "./job.ts";
import type { Tally } from "./triplets.ts";
import type { Update } from "./views.ts";

export const Definition = z.discriminatedUnion("list", [
  z.object({ list: z.literal("labels"), value: Label }),
  z.object({ list: z.literal("types"), value: EntityType }),
  z.object({ list: z.literal("attributes"), value: Attribute }),
]);
export type Definition = z.infer<typeof Definition>;

/** With `swap`, the label's head is the phrase's tail, as "employer" is to "hired". */
export const PhraseMapping = z.object({ phrase: z.string().trim().min(1), label: Name, swap: z.boolean().optional() });
export type PhraseMapping = z.infer<typeof PhraseMapping>;

export interface FrequentPhrase {
  readonly phrase: string;
  /** How often it was found, and how many of those are triplets of the project that mapping would label. */
  readonly count: number;
  readonly stored: number;
  readonly example: TripletPhrases;
  /** The label that an approved rule gives it, or else the extractor to its examples. */
  readonly proposal?: Omit<PhraseMapping, "phrase">;
}

/** The schema itself is in the project's summary. Each call here that changes it is one undo step. */
export const schema = {
  /** Adds a definition, or replaces the one of that name. */
  put: oc.input(Definition).output(type<Update>()),
  /** Adds the labels of a list, one per line. Those that exist take the list's template and description. */
  addLabels: oc.input(z.object({ file: z.file() })).output(type<Update>()),
  /** The most frequent relation phrases that have no label yet. */
  phrases: oc.output(job<FrequentPhrase[]>()),
  /** Labels the open triplets of a phrase. A new label joins the schema, with the phrase as its template. */
  mapPhrase: oc.input(PhraseMapping).output(job<Update & { readonly changed: number }>()),
  /** Renames it everywhere. If `to` exists, the two are merged. */
  rename: oc.input(z.object({ list: SchemaList, name: Name, to: Name })).output(job<Update>()),
  /** Removes it everywhere. A triplet left with neither label nor relation phrase is deleted. */
  remove: oc.input(z.object({ list: SchemaList, name: Name })).output(job<Update>()),
  /** How many triplets and mentions use each name. */
  usage: oc.output(type<Record<SchemaList, Tally[]>>()),
  setGuidelines: oc.input(z.object({ guidelines: z.string().max(1_000_000) })).output(type<Update>()),
};
