import { z } from "zod";

/** Labels, entity types and attributes are known by their names. */
export const Name = z.string().trim().min(1).max(200);

const Named = z.object({
  name: Name,
  description: z.string().optional(),
  /** One character, which the window binds. */
  hotkey: z.string().length(1).optional(),
});

const Colour = z.string().regex(/^(#[\da-f]{6}|[a-z]+)$/i, "expected #rrggbb or a colour's name");

export const EntityType = Named.extend({ colour: Colour.optional() });
export type EntityType = z.infer<typeof EntityType>;

export const Label = EntityType.extend({
  /** Such as "[X] works for [Y]". */
  template: z.string().optional(),
  /** The entity types that fit; any do if there are none. */
  headTypes: z.array(Name).optional(),
  tailTypes: z.array(Name).optional(),
  /** Head and tail can trade places, as in "spouse". */
  symmetric: z.boolean().optional(),
  /** What a dataset calls it, such as "P177". */
  externalId: z.string().optional(),
});
export type Label = z.infer<typeof Label>;

/** Whether a template says where both the head and the tail go. */
export function isTemplate(template: string): boolean {
  return template.includes("[X]") && template.includes("[Y]");
}

export const Attribute = Named.extend({
  target: z.enum(["triplet", "mention", "both"]),
  /** A flag's value is `true`, a date's is YYYY, YYYY-MM or YYYY-MM-DD, and a choice's is one of `choices`. */
  kind: z.enum(["flag", "choice", "date", "text"]),
  choices: z.array(Name).optional(),
});
export type Attribute = z.infer<typeof Attribute>;

export const AttributeValue = z.union([z.string(), z.number(), z.boolean()]);
export type AttributeValue = z.infer<typeof AttributeValue>;

export const Attributes = z.record(Name, AttributeValue);
export type Attributes = z.infer<typeof Attributes>;

/** What the user has defined for a project. */
export const Schema = z.object({
  labels: z.array(Label),
  types: z.array(EntityType),
  attributes: z.array(Attribute),
  guidelines: z.string(),
});
export type Schema = z.infer<typeof Schema>;

export const SchemaList = z.enum(["labels", "types", "attributes"]);
export type SchemaList = z.infer<typeof SchemaList>;

export interface RankedLabel {
  readonly label: Label;
  /** `swapped`: it fits once head and tail trade places. */
  readonly fit: "fits" | "swapped" | "unfit";
}

/** The labels for a pair of mentions, the fitting ones first. A mention without a type fits anything. */
export function rankLabels(labels: readonly Label[], headType?: string, tailType?: string): RankedLabel[] {
  const ranked = labels.map((label): RankedLabel => {
    if (allows(label.headTypes, headType) && allows(label.tailTypes, tailType)) return { label, fit: "fits" };
    if (!allows(label.headTypes, tailType) || !allows(label.tailTypes, headType)) return { label, fit: "unfit" };
    return { label, fit: label.symmetric ? "fits" : "swapped" };
  });
  return ["fits", "swapped", "unfit"].flatMap((fit) => ranked.filter((entry) => entry.fit === fit));
}

function allows(types: readonly string[] | undefined, type: string | undefined): boolean {
  return type === undefined || !types?.length || types.includes(type);
}

export function isSymmetric({ labels }: Schema, label: string | undefined): boolean {
  return labels.some(({ name, symmetric }) => symmetric && name === label);
}
