import { TercetError } from "../../shared/error.ts";
import type { Attribute, Attributes, Schema } from "../../shared/schema.ts";
import type { Sentence } from "../../shared/sentence.ts";

const MAX_DEFINITIONS = 10_000;

/** The schema with every label, entity type and attribute that these sentences use. The same object if it has them. */
export function withUsedNames(schema: Schema, sentences: readonly Sentence[]): Schema {
  const labels = new Map(schema.labels.map((label) => [label.name, label]));
  const types = new Map(schema.types.map((type) => [type.name, type]));
  const attributes = new Map(schema.attributes.map((attribute) => [attribute.name, attribute]));

  function defineAttributes(values: Attributes, target: Attribute["target"]): void {
    for (const [name, value] of Object.entries(values)) {
      const kind = typeof value === "boolean" ? "flag" : "text";
      const known = attributes.get(name);
      if (!known) attributes.set(name, { name, target, kind });
      else if (known.target !== target && !schema.attributes.includes(known)) known.target = "both";
    }
  }

  for (const { triplets, mentions } of sentences) {
    for (const { label, attributes: values } of triplets) {
      if (label !== undefined && !labels.has(label)) labels.set(label, { name: label });
      if (values) defineAttributes(values, "triplet");
    }
    for (const { type, attributes: values } of mentions) {
      if (type !== undefined && !types.has(type)) types.set(type, { name: type });
      if (values) defineAttributes(values, "mention");
    }
  }
  const size = labels.size + types.size + attributes.size;
  if (size === schema.labels.length + schema.types.length + schema.attributes.length) return schema;
  const extended = {
    ...schema,
    labels: [...labels.values()],
    types: [...types.values()],
    attributes: [...attributes.values()],
  };
  checkDefinitionCount(extended);
  return extended;
}

export function checkDefinitionCount({ labels, types, attributes }: Schema): void {
  if (labels.length + types.length + attributes.length <= MAX_DEFINITIONS) return;
  const limit = MAX_DEFINITIONS.toLocaleString("en");
  throw new TercetError("bad-input", `A project can have at most ${limit} labels, entity types and attributes.`);
}
