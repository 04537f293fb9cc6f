// The text that the generator reads and continues: a label, then facts, each with a sentence that states it.
import type { Shown } from "../../shared/example.ts";
import type { Label } from "../../shared/schema.ts";
import { claimOf, plainName, type Wording } from "../extraction/labelled/wording.ts";

export const [OPEN, CLOSE] = [" [", " ]"];
export const [FACT, TEXT, END] = ["Fact:", "\nText:", "\n"];
const MAX_LINE_CHARACTERS = 320;

export type Role = "head" | "tail";
export type Entities = Record<Role, string>;

/** Line breaks and brackets give the prompt its structure, so nothing that a user wrote may hold any. */
export function asText(text: string): string {
  return text
    .slice(0, MAX_LINE_CHARACTERS)
    .replaceAll("[", "(")
    .replaceAll("]", ")")
    .replaceAll(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** A fact's words, each after a space, and the places of its entities. */
export function factParts(label: Wording): (string | { role: Role })[] {
  // No word of a label holds a space.
  return claimOf(label, [" head"], [" tail"]).map((word) =>
    word.startsWith(" ") ? { role: word.trim() as Role } : ` ${asText(word)}`,
  );
}

export function entitiesOf({ text, head, tail }: Shown): Entities {
  return { head: text.slice(...head), tail: text.slice(...tail) };
}

export function factOf(label: Wording, entities: Entities): string {
  const parts = factParts(label).map((part) =>
    typeof part === "string" ? part : `${OPEN} ${asText(entities[part.role])}${CLOSE}`,
  );
  return FACT + parts.join("");
}

export function exampleOf(label: Wording, shown: Shown): string {
  return `${factOf(label, entitiesOf(shown))}${TEXT} ${asText(shown.text)}${END}`;
}

/** A fact's first entity is written before the rest of it, so the heading tells what will follow. */
export function headingOf(label: Wording & Pick<Label, "headTypes" | "tailTypes">): string {
  const pattern = asText(claimOf(label, ["X"], ["Y"]).join(" "));
  const typed = Object.entries({ X: label.headTypes, Y: label.tailTypes }).flatMap(([variable, types = []]) =>
    types.length > 0 ? `${variable} is a ${types.map(plainName).join(" or ")}` : [],
  );
  const notes = [label.description || [], typed].flat().join(", ");
  const description = notes ? ` (${asText(notes)})` : "";
  return `Relation: ${asText(plainName(label.name))}, as in "${pattern}"${description}${END}`;
}

/** Shows the format to a model that has no adapters. These are model-written. */
const INTRODUCTION = `Each fact is followed by a sentence from an encyclopedia or a newspaper that states it in other words.

Relation: designed by, as in "X was designed by Y"
Fact: [ Halvorsen Bridge ] was designed by [ Ingrid Moe ]
Text: Opened in 1962, the Halvorsen Bridge is the best-known work of the engineer Ingrid Moe.

Relation: treats, as in "X treats Y"
Fact: [ amoxicillin ] treats [ ear infections ]
Text: Doctors often prescribe amoxicillin for children with ear infections.

Relation: genre, as in "X genre Y"
Fact: [ Blue Train ] genre [ jazz ]
Text: In 1958 John Coltrane released Blue Train, one of the best-selling jazz albums of its time.

Relation: parent company, as in "X parent company Y"
Fact: [ Brindle Records ] parent company [ Castor Media ]
Text: Three years later Castor Media bought Brindle Records and moved it to Leeds.

`;

export interface Setting {
  readonly label: Wording;
  readonly isTuned: boolean;
  /** Sentences whose style is wanted. */
  readonly corpus: readonly string[];
  readonly shots: readonly Shown[];
}

export function promptOf({ label, isTuned, corpus, shots }: Setting): string {
  return [
    isTuned ? "" : INTRODUCTION,
    ...corpus.map((sentence) => `${TEXT.trim()} ${asText(sentence)}${END}`),
    headingOf(label),
    ...shots.map((shot) => exampleOf(label, shot)),
  ].join("");
}
