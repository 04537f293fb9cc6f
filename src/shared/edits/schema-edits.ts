import type { Definition } from "../contract/schema.ts";
import { TercetError } from "../error.ts";
import type { Attribute, Attributes, Label, Schema, SchemaList } from "../schema.ts";
import type { Sentence } from "../sentence.ts";
import { withAttribute } from "./attributes.ts";
import type { Editor } from "./editor.ts";
import { changeTriplets, withoutTriplet } from "./passage.ts";
import { storeRelabelled } from "./triplet-edits.ts";

export const NOUNS: Record<SchemaList, string> = { labels: "label", types: "entity type", attributes: "attribute" };

/** Gives a definition another name, merges it into the one of that name or, without `to`, removes it. */
export interface Renaming {
  readonly list: SchemaList;
  readonly name: string;
  readonly to?: string;
}

export function withDefinition(schema: Schema, { list, value }: Definition): Schema {
  const definitions: readonly Definition["value"][] = schema[list];
  const rival = value.hotkey && definitions.find(({ name, hotkey }) => hotkey === value.hotkey && name !== value.name);
  if (rival)
    throw new TercetError("bad-input", `The key "${value.hotkey}" belongs to the ${NOUNS[list]} "${rival.name}".`);
  const index = definitions.findIndex(({ name }) => name === value.name);
  return { ...schema, [list]: index < 0 ? [...definitions, value] : definitions.with(index, value) };
}

/** Adds labels. One that the schema has already keeps whatever the new one does not give. */
export function withLabels(schema: Schema, added: readonly Label[]): Schema {
  const labels = new Map(schema.labels.map((label) => [label.name, label]));
  for (const label of added) labels.set(label.name, { ...labels.get(label.name), ...label });
  return { ...schema, labels: [...labels.values()] };
}

export function renamedInSchema(schema: Schema, { list, name, to }: Renaming): Schema {
  const definitions: readonly Definition["value"][] = schema[list];
  if (!definitions.some((definition) => definition.name === name)) {
    throw new TercetError("not-found", `There is no ${NOUNS[list]} "${name}".`);
  }
  const goes = to === undefined || definitions.some((definition) => definition.name === to);
  const renamed = definitions.flatMap((old) => (old.name !== name ? old : goes ? [] : { ...old, name: to }));
  const result: Schema = { ...schema, [list]: renamed };
  if (list === "attributes") {
    const merged = schema.attributes.find((attribute) => attribute.name === name)!;
    return { ...result, attributes: result.attributes.map((kept) => (kept.name === to ? united(kept, merged) : kept)) };
  }
  if (list === "labels") return result;
  const retyped = (types?: string[]): string[] | undefined =>
    types && [...new Set(types.flatMap((type) => (type === name ? (to ?? []) : type)))];
  const labels = schema.labels.map((label) => ({
    ...label,
    headTypes: retyped(label.headTypes),
    tailTypes: retyped(label.tailTypes),
  }));
  return { ...result, labels };
}

function united(kept: Attribute, merged: Attribute): Attribute {
  if (kept.kind !== merged.kind) {
    throw new TercetError(
      "bad-input",
      `"${merged.name}" holds a ${merged.kind} and "${kept.name}" a ${kept.kind}, so they cannot be merged.`,
    );
  }
  const choices =
    kept.choices || merged.choices ? [...new Set([...(kept.choices ?? []), ...(merged.choices ?? [])])] : undefined;
  return { ...kept, target: kept.target === merged.target ? kept.target : "both", choices };
}

/** What was handed in follows a renamed label, and keeps a deleted one. */
function withRenamedSubmissions(sentence: Sentence, name: string, to: string | undefined): Sentence {
  if (to === undefined || !sentence.submissions) return sentence;
  const submissions = sentence.submissions.map((submission) => ({
    ...submission,
    triplets: submission.triplets.map((triplet) => (triplet.label === name ? { ...triplet, label: to } : triplet)),
  }));
  return { ...sentence, submissions };
}

/** A new name is no decision about any triplet, so it leaves their status and history as they are. */
export function renamedInSentence(sentence: Sentence, { list, name, to }: Renaming, editor: Editor): Sentence {
  switch (list) {
    case "labels":
      return changeTriplets(withRenamedSubmissions(sentence, name, to), (passage, triplet) => {
        if (triplet.label !== name) return passage;
        if (to === undefined && !triplet.relation) return withoutTriplet(passage, triplet.id);
        return storeRelabelled(passage, { ...triplet, label: to }, editor);
      });
    case "types":
      return { ...sentence, mentions: sentence.mentions.map((m) => (m.type === name ? { ...m, type: to } : m)) };
    case "attributes": {
      const renamed = <Holder extends { attributes?: Attributes }>(holder: Holder): Holder => {
        if (!holder.attributes || !Object.hasOwn(holder.attributes, name)) return holder;
        const rest = withAttribute(holder.attributes, name, null);
        return { ...holder, attributes: to === undefined ? rest : { [to]: holder.attributes[name]!, ...rest } };
      };
      return { ...sentence, triplets: sentence.triplets.map(renamed), mentions: sentence.mentions.map(renamed) };
    }
  }
}
