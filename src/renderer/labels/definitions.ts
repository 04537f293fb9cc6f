import type { Attribute, Label, SchemaList } from "../../shared/schema.ts";

/** A label, an entity type or an attribute: each has some of these fields. */
export type AnyDefinition = Label & Partial<Attribute>;

export const NOUNS: Readonly<Record<SchemaList, string>> = {
  labels: "label",
  types: "entity type",
  attributes: "attribute",
};

/** Distinct from each other, and visible on both a light and a dark ground. */
export const COLOURS = ["#e8590c", "#2f9e44", "#1c7ed6", "#ae3ec9", "#e03131", "#0c8599", "#c99700", "#d6336c"];

/** What a definition says besides its name, in a line. */
export function summarise(definition: AnyDefinition): string {
  const { template, headTypes, tailTypes, symmetric, kind, target, choices, description } = definition;
  const ends = [headTypes, tailTypes].map((types) => (types?.length ? types.join(" or ") : "any"));
  return [
    template,
    (headTypes?.length || tailTypes?.length) && ends.join(symmetric ? " ↔ " : " → "),
    symmetric && "symmetric",
    kind && `${kind} on ${target === "both" ? "triplets and mentions" : `${target}s`}`,
    choices?.join(", "),
    description,
  ]
    .filter(Boolean)
    .join(" · ");
}
