import type { AnnotatedDocument } from "../../../shared/document.ts";
import type { Attributes, Label, Schema } from "../../../shared/schema.ts";
import type { Input } from "../../formats/input.ts";
import type { Definitions } from "../../formats/label-files.ts";
import type { RemarkLog } from "../../formats/reading.ts";

const WIKIDATA_PROPERTY = /^P\d+$/;

/** What the label files of an import define, and the readable names of labels that the data calls by an id. */
export class Names {
  readonly #definitions: readonly Definitions[];
  readonly #byId = new Map<string, string>();

  private constructor(schema: Schema | undefined, definitions: readonly Definitions[]) {
    this.#definitions = definitions;
    for (const { externalId, name } of [...definitions.flatMap(({ names }) => names), ...(schema?.labels ?? [])]) {
      if (externalId !== undefined) this.#byId.set(externalId, name);
    }
    // A label that the project has under its id stays as it is, so that the same file still adds nothing.
    for (const { name } of schema?.labels ?? []) this.#byId.delete(name);
    for (const { externalId, name } of definitions.flatMap(({ names, isBratMap }) => (isBratMap ? names : []))) {
      this.#byId.set(externalId ?? name, name);
    }
  }

  static async read(inputs: readonly Input[], schema: Schema | undefined): Promise<Names> {
    if (inputs.length === 0) return new Names(schema, []);
    const { readDefinitions } = await import("../../formats/label-files.ts");
    return new Names(schema, await Array.fromAsync(inputs, readDefinitions));
  }

  applyTo(document: AnnotatedDocument): AnnotatedDocument {
    if (this.#byId.size === 0) return document;
    const rename = (name: string): string => this.#byId.get(name) ?? name;
    const renameKeys = (values: Attributes): Attributes =>
      Object.fromEntries(Object.entries(values).map(([name, value]) => [rename(name), value]));
    const sentences = document.sentences.map((sentence) => ({
      ...sentence,
      triplets: sentence.triplets.map((t) => ({
        ...t,
        label: t.label && rename(t.label),
        attributes: t.attributes && renameKeys(t.attributes),
      })),
      mentions: sentence.mentions.map((m) => ({
        ...m,
        type: m.type && rename(m.type),
        attributes: m.attributes && renameKeys(m.attributes),
      })),
    }));
    return { ...document, sentences };
  }

  /**
   * A schema with the definitions added. What it has defined already stays. `before` is the schema without the names
   * that the import's documents have brought. Of a list of names, only those in use are taken, if any is.
   */
  define(schema: Schema, before: Schema): Schema {
    const rename = (name: string): string => this.#byId.get(name) ?? name;
    const renamed = <Item extends Label>(item: Item): Item => ({
      ...item,
      name: rename(item.name),
      headTypes: item.headTypes?.map(rename),
      tailTypes: item.tailTypes?.map(rename),
    });
    const labelNames = new Set(schema.labels.map(({ name }) => name));
    const named = this.#definitions.flatMap(({ names, isBratMap }) => {
      if (isBratMap) return [];
      const byId = names
        .filter(({ externalId }) => labelNames.has(externalId!))
        .map(({ externalId, name, description }) => ({
          name: externalId!,
          description: description ? `${name}: ${description}` : name,
        }));
      if (byId.length === 0 && !names.some(({ name }) => labelNames.has(name))) return names;
      return [...byId, ...names.filter(({ name }) => labelNames.has(name))];
    });
    const all = <List extends "labels" | "types" | "attributes">(list: List): Definitions[List][number][] =>
      this.#definitions.flatMap((definitions): Definitions[List][number][] => definitions[list]).map(renamed);
    return {
      ...schema,
      labels: united(schema.labels, before.labels, [...all("labels"), ...named]),
      types: united(schema.types, before.types, all("types")),
      attributes: united(schema.attributes, before.attributes, all("attributes")),
    };
  }

  /** Says how labels such as "P177" can get their names. */
  static advise(labels: Iterable<string>, log: RemarkLog): void {
    if (!Iterator.from(labels).some((name) => WIKIDATA_PROPERTY.test(name))) return;
    log.note(
      "The labels are ids such as P17, which tell an extractor nothing. Import pid2name.json or rel_info.json together with the data to name them.",
    );
  }
}

function united<Item extends { name: string }>(
  current: readonly Item[],
  before: readonly Item[],
  defined: readonly Item[],
): Item[] {
  const byName = new Map(current.map((item) => [item.name, item]));
  const settled = new Set(before.map(({ name }) => name));
  for (const item of defined) {
    const given = Object.fromEntries(Object.entries(item).filter(([, value]) => value !== undefined)) as Item;
    const known = byName.get(item.name);
    byName.set(item.name, settled.has(item.name) ? { ...known, ...given, ...known } : { ...known, ...given });
  }
  return [...byName.values()];
}
