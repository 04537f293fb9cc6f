import { oc, type } from "@orpc/contract";
import { z } from "zod";
import { Attribute, EntityType, Label, Name, SchemaList } from "../schema.ts";
import { job } from "./job.ts";
import type { Tally } from "./triplets.ts";
import type { Update } from "./views.ts";

export const Definition = z.discriminatedUnion("list", [
  z.object({ list: z.literal("labels"), value: Label }),
  z.object({ list: z.literal("types"), value: EntityType }),
  z.object({ list: z.literal("attributes"), value: Attribute }),
]);
export type Definition = z.infer<typeof Definition>;

/** The schema itself is in the project's summary. Each call here that changes it is one undo step. */
export const schema = {
  /** Adds a definition, or replaces the one of that name. */
  put: oc.input(Definition).output(type<Update>()),
  /** Renames it everywhere. If `to` exists, the two are merged. */
  rename: oc.input(z.object({ list: SchemaList, name: Name, to: Name })).output(job<Update>()),
  /** Removes it everywhere. A triplet left with neither label nor relation phrase is deleted. */
  remove: oc.input(z.object({ list: SchemaList, name: Name })).output(job<Update>()),
  /** How many triplets and mentions use each name. */
  usage: oc.output(type<Record<SchemaList, Tally[]>>()),
  setGuidelines: oc.input(z.object({ guidelines: z.string().max(1_000_000) })).output(type<Update>()),
};
