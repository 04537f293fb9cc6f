// How the models read a label or an entity type.
import type { Label } from "../../../shared/schema.ts";
import { splitWords } from "../../../shared/words.ts";

const VARIABLES = ["[X]", "[Y]"] as const;
const MAX_TEMPLATE_WORDS = 30;
const MAX_DESCRIPTION_WORDS = 20;

export type Wording = Pick<Label, "name" | "template" | "description">;

function wordsOf(text: string, count: number): string[] {
  return splitWords(text)
    .slice(0, count)
    .map((span) => text.slice(...span));
}

/** "placeOfBirth", "PLACE_OF_BIRTH", "per:place_of_birth" and "/people/person/place_of_birth" give "place of birth". */
export function plainName(name: string): string {
  const last = name.replace(/^\w+:(?=\S)|^\/\S+\/(?=\S)/u, "");
  return last
    .replaceAll(/(?<=\p{Ll})(?=\p{Lu})|[_-]+/gu, " ")
    .trim()
    .toLowerCase();
}

/** The template's words, where 0 stands for the head and 1 for the tail. A template that lacks either is passed over. */
function patternOf({ name, template = "" }: Wording): (string | 0 | 1)[] {
  const parts = template.replace(/\s*\.\s*$/, "").split(/(\[[XY]\])/i);
  const pattern = parts.flatMap((part): (string | 0 | 1)[] => {
    if (part.toUpperCase() === VARIABLES[0]) return [0];
    return part.toUpperCase() === VARIABLES[1] ? [1] : wordsOf(part, MAX_TEMPLATE_WORDS);
  });
  const fits = pattern.includes(0) && pattern.includes(1) && pattern.length <= MAX_TEMPLATE_WORDS;
  return fits ? pattern : [0, ...wordsOf(plainName(name), MAX_TEMPLATE_WORDS), 1];
}

/** The statement that a label holds between a head and a tail. */
export function claimOf(label: Wording, head: readonly string[], tail: readonly string[]): string[] {
  return patternOf(label).flatMap((part) => (typeof part === "string" ? [part] : [head, tail][part]!));
}

/** A label or type as the predictor reads it, and the words that stand for its head and its tail. */
export interface Gloss {
  readonly words: readonly string[];
  readonly variables: readonly [head: number, tail: number];
}

function described({ description }: Wording): string[] {
  return description ? [":", ...wordsOf(description, MAX_DESCRIPTION_WORDS)] : [];
}

export function labelGloss(label: Wording): Gloss {
  const pattern = patternOf(label);
  const name = label.template ? [";", ...wordsOf(plainName(label.name), MAX_TEMPLATE_WORDS)] : [];
  return {
    words: [...claimOf(label, ["X"], ["Y"]), ...name, ...described(label)].slice(0, 2 * MAX_TEMPLATE_WORDS),
    variables: [pattern.indexOf(0), pattern.indexOf(1)],
  };
}

export function typeGloss(type: Wording): Gloss {
  const name = wordsOf(plainName(type.name), MAX_TEMPLATE_WORDS);
  return { words: ["X", "is", "a", ...name, ...described(type)], variables: [0, 0] };
}
