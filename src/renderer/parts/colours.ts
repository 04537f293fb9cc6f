import type { Schema } from "../../shared/schema.ts";

/** Distinct from each other, and visible on both a light and a dark ground. */
export const COLOURS = ["#e8590c", "#2f9e44", "#1c7ed6", "#ae3ec9", "#e03131", "#0c8599", "#c99700", "#d6336c"];

/** The colour of a label or entity type. One that was given none takes it from its place in the list. */
export function colourOf(schema: Schema, list: "labels" | "types", name: string | undefined): string | undefined {
  const index = schema[list].findIndex((entry) => entry.name === name);
  return index < 0 ? undefined : (schema[list][index]!.colour ?? COLOURS[index % COLOURS.length]);
}
