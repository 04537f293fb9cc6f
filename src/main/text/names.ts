import { fold } from "../../shared/fold.ts";
import type { Sentence } from "../../shared/sentence.ts";

// Rules of thumb for English names and pronouns. They only ever propose; a person decides.

export type Gender = "female" | "male" | "thing" | "plural";

function table(words: Partial<Record<Gender | "none", string>>): Map<string, Gender | undefined> {
  return new Map(
    Object.entries(words).flatMap(([gender, list]) =>
      list.split(" ").map((word) => [word, gender === "none" ? undefined : (gender as Gender)] as const),
    ),
  );
}

const PRONOUNS = table({
  female: "she her hers herself",
  male: "he him his himself",
  thing: "it its itself",
  plural: "they them their theirs themselves",
  none: "i me my we us our you your who whom whose which that this these those",
});

const TITLES = table({
  female: "ms mrs miss madam dame lady",
  male: "mr sir lord",
  none: "the dr prof professor mx president senator judge captain mayor",
});

const SUFFIXES = new Set("inc corp corporation co company ltd limited llc plc gmbh ag jr sr".split(" "));
const CONNECTIVES = new Set("of and for the in on at &".split(" "));
const PARTICLES = new Set("al bin da de del der di du la le van von".split(" "));

export function isPronoun(text: string): boolean {
  // "US" and "WHO" are names.
  return PRONOUNS.has(text.toLowerCase()) && (text.length === 1 || text !== text.toUpperCase());
}

export function genderOfPronoun(text: string): Gender | undefined {
  return PRONOUNS.get(fold(text));
}

export interface ProperName {
  /** Folded, without titles and company suffixes. */
  readonly words: readonly string[];
  /** What a title such as "Ms" says. */
  readonly gender: Gender | undefined;
  readonly isAcronym: boolean;
}

/** Nothing unless the text is capitalised as a name is. */
export function properNameOf(text: string): ProperName | undefined {
  const tokens =
    text
      .replace(/['’]s$/, "")
      .replaceAll(/(?<=\b\p{Lu})\.(?=\p{Lu}\b)/gu, "")
      .match(/[^\s.,]+/g) ?? [];
  const isCapitalised = (token: string): boolean =>
    !/^\p{Ll}+$/u.test(token) || CONNECTIVES.has(token) || PARTICLES.has(token);
  if (isPronoun(text) || !/\p{Lu}/u.test(text) || !tokens.every(isCapitalised)) return undefined;
  const words = tokens.map(fold);
  let gender: Gender | undefined;
  while (words.length > 1 && TITLES.has(words[0]!)) gender = TITLES.get(words.shift()!) ?? gender;
  while (words.length > 1 && SUFFIXES.has(words.at(-1)!)) words.pop();
  return { words, gender, isAcronym: words.length === 1 && /^\p{Lu}{2,}$/u.test(tokens.at(-1)!) };
}

/** Whether `short` is `full` or a way to shorten it: "Prado", "I. Prado" or "Ines" for "Ines Prado", or an acronym. */
export function shortens(short: ProperName, full: ProperName): boolean {
  if (short.gender && full.gender && short.gender !== full.gender) return false;
  if (short.words.join(" ") === full.words.join(" ")) return true;
  const main = full.words.filter((word) => !CONNECTIVES.has(word));
  if (short.isAcronym && short.words[0] === main.map((word) => word[0]).join("")) return true;
  // "Peru" is not short for "Bank of Peru".
  if (main.length < full.words.length) return false;
  let next = 0;
  for (const word of short.words) {
    const from = next;
    next = 1 + full.words.findIndex((other, index) => index >= from && (other === word || other[0] === word));
    if (next === 0) return false;
  }
  return short.words.at(-1) === full.words.at(-1) || short.words[0] === full.words[0];
}

/** What a head or tail stands for in a graph: its entity, or else its words. One "she" is not another. */
export function nodeKey(
  text: string,
  entity: string | undefined,
  sentence: Pick<Sentence, "document" | "start">,
): string {
  if (entity) return `entity:${entity}`;
  return isPronoun(text) ? `pronoun:${sentence.document}:${sentence.start}:${fold(text)}` : `text:${fold(text)}`;
}
