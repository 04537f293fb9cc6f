// The files that define labels beside the data of other formats.
import { basename } from "node:path";
import { Parser } from "htmlparser2";
import { z } from "zod";
import { Attribute, EntityType, Label, type Schema } from "../../shared/schema.ts";
import { UNLABELLED, UNTYPED } from "./builder.ts";
import { badInput, type Input, readText } from "./input.ts";
import { parseJsonFile } from "./json-fault.ts";
import { checked } from "./json-records.ts";
import { directed } from "./pair-records.ts";
import { RecordFault } from "./reading.ts";

export interface Definitions extends Pick<Schema, "labels" | "types" | "attributes"> {
  /** Labels that the data may call by their `externalId`. Such a list often has many more than the data uses. */
  readonly names: Label[];
  /** The names only undo what an export to brat has simplified, and define nothing. */
  readonly isBratMap?: boolean;
}

export const NO_DEFINITIONS: Definitions = { labels: [], types: [], attributes: [], names: [] };

const Verbose = z.object({ verbose: z.string().optional(), symmetric: z.boolean().optional() });
const SpertTypes = z.object({ entities: z.record(z.string(), Verbose), relations: z.record(z.string(), Verbose) });
const Numbered = z.record(z.string(), z.union([z.int(), z.string().regex(/^\d+$/)]));
const NamesById = z.record(z.string(), z.union([z.string(), z.tuple([z.string(), z.string()])]));

export function isLabelObject(value: unknown): boolean {
  return [SpertTypes, Numbered, NamesById].some((schema) => z.validate(schema, value));
}

function fromJson(value: unknown): Partial<Definitions> {
  const spert = SpertTypes.safeParse(value).data;
  if (spert) {
    const defined = (record: typeof spert.entities): Label[] =>
      Object.entries(record).map(([name, { verbose, symmetric }]) => ({
        name,
        description: verbose === name ? undefined : verbose,
        symmetric: symmetric || undefined,
      }));
    return { labels: defined(spert.relations), types: defined(spert.entities) };
  }
  if (z.validate(Numbered, value))
    return {
      labels: Object.keys(value)
        .flatMap((name) => directed(name) ?? [])
        .map(({ label }) => ({ name: label })),
    };
  const names = Object.entries(checked(NamesById, value)).map(([id, entry]) => {
    const [name, description] = typeof entry === "string" ? [entry] : entry;
    return {
      name,
      externalId: id === name ? undefined : id,
      description: description && description !== "No description defined" ? description : undefined,
    };
  });
  // Two ids with one name are still two labels.
  const byName = Map.groupBy(names, ({ name }) => name);
  return {
    names: names.map((label) =>
      byName.get(label.name)!.length > 1 && label.externalId
        ? { ...label, name: `${label.name} (${label.externalId})` }
        : label,
    ),
  };
}

function fromLabelStudio(xml: string): Partial<Definitions> {
  const [labels, types]: [Label[], EntityType[]] = [[], []];
  const parser = new Parser(
    {
      onopentag(tag, { value: name, background }) {
        if (!name || name.startsWith("$")) return;
        const colour = EntityType.shape.colour.safeParse(background).data;
        if (tag === "Relation") labels.push({ name });
        if (tag === "Label") types.push({ name, colour });
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return { labels, types };
}

function fromBrat(configuration: string): Partial<Definitions> {
  const [labels, types, attributes]: [Label[], EntityType[], Attribute[]] = [[], [], []];
  let section = "";
  for (const line of configuration.split(/[\r\n]+/).map((raw) => raw.trim())) {
    section = /^\[(\w+)\]$/.exec(line)?.[1]?.toLowerCase() ?? section;
    // The other lines are comments, macros, separators and types that cannot be chosen.
    const name = /^[\p{L}\p{N}_][^\s=]*(?=\s|$)/u.exec(line)?.[0];
    if (!name) continue;
    const listed = (role: string): string[] | undefined => {
      const values = new RegExp(String.raw`[\s,]${role}:([^\s,]+)`, "i").exec(line)?.[1];
      return values && !values.includes("<") ? values.split("|") : undefined;
    };
    if (section === "entities") types.push({ name });
    if (section === "relations")
      labels.push({
        name,
        headTypes: listed("Arg1"),
        tailTypes: listed("Arg2"),
        symmetric: /<REL-TYPE>:.*symmetric/.test(line) || undefined,
      });
    if (section === "attributes" && !line.includes("Arg:<EVENT>")) {
      const choices = listed("Value");
      attributes.push({
        name,
        target: /Arg:<(ANY|RELATION)>/.test(line) ? "both" : "mention",
        kind: choices ? "choice" : "flag",
        choices,
      });
    }
  }
  // brat lists a relation once for each pair of types that it joins.
  const united = Array.from(Map.groupBy(labels, ({ name }) => name).values(), (same) => {
    const union = (key: "headTypes" | "tailTypes"): string[] | undefined =>
      same.every((label) => label[key]) ? [...new Set(same.flatMap((label) => label[key]!))] : undefined;
    return { ...same[0]!, headTypes: union("headTypes"), tailTypes: union("tailTypes") };
  });
  return { labels: united, types, attributes };
}

const Checked = z.object({
  labels: z.array(Label),
  types: z.array(EntityType),
  attributes: z.array(Attribute),
  names: z.array(Label),
});

export async function readDefinitions(input: Input): Promise<Definitions> {
  const text = await readText(input);
  try {
    const opening = text.trimStart()[0];
    const read =
      opening === "{" ? () => fromJson(parseJsonFile(input, text)) : opening === "<" ? fromLabelStudio : fromBrat;
    const all = checked(Checked, { ...NO_DEFINITIONS, ...read(text) });
    if (Object.values(all).every(({ length }) => length === 0))
      throw new RecordFault("it defines no label and no entity type.");
    const isReal = ({ name }: { name: string }): boolean => name !== UNTYPED && name !== UNLABELLED;
    return {
      ...all,
      labels: all.labels.filter(isReal),
      types: all.types.filter(isReal),
      isBratMap: basename(input.name) === "names.json",
    };
  } catch (error) {
    throw error instanceof RecordFault ? badInput(input, error.message) : error;
  }
}
