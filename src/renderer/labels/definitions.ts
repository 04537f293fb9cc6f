import type { Attribute, Label, SchemaList } from "../../shared/schema.ts";

/** A label, an entity type or an attribute: each has some of these fields. */
export type AnyDefinition = Label & Partial<Attribute>;

export const NOUNS: Readonly<Record<SchemaList, string>> = {
  labels: "label",
  types: "entity type",
  attributes: "attribute",
};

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
