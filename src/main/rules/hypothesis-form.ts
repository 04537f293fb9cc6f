// Which hypotheses are well-formed, and which say the same. The word lists are English.
import { clausesOf, plainWords, variablesOf, wordsOf } from "../../shared/rule-clause.ts";
import { groupWords } from "../../shared/rule-groups.ts";
import type { WordLists } from "../../shared/rule-lists.ts";
import type { Rule } from "../../shared/rule.ts";

const set = (words: string): Set<string> => new Set(words.split(/\s+/));

const ARTICLES = set("a an the");
const AUXILIARIES = set(
  "is are was were be been being am has have had do does did will would can could may might must",
);
const LINKS = set("of in on at to for from by with as into about 's one");
/** They join clauses, deny, or add nothing. */
const BARRED = set(`and or but so because if when while that which who whom where what than also not no never now then
  too very just still really actually probably both only it its this these there they their them`);

const isContent = (word: string): boolean => !ARTICLES.has(word) && !AUXILIARIES.has(word) && !LINKS.has(word);
const inflected = (word: string): string => word.replace(/(?<=...)(?:ing|ed|es|s|e)$/, "");

/** "founder", "founded" and "founding" give one stem. */
export function stemsOf(phrase: string): string[] {
  return plainWords(phrase)
    .filter(isContent)
    .map((word) => inflected(word).replace(/(?<=...)(?:er|or|ion)$/, ""));
}

/** The variables in order, and the words that matter. "by" turns a verb around, so it is one of them. */
function keyOf(clause: string, words: readonly string[]): string {
  const links = plainWords(clause).filter((word) => (words.length > 0 ? word === "by" : LINKS.has(word)));
  return [...variablesOf(clause), ...words, ...links].join(" ");
}

/** Equal for clauses that differ only in tense, number and small words. */
function spellingOf(clause: string): string {
  return keyOf(clause, plainWords(clause).filter(isContent).map(inflected));
}

/** Equal for clauses that say one thing in one direction, as a noun or as a verb. */
export function gistOf(clause: string): string {
  return keyOf(clause, stemsOf(clause));
}

/** For the start of a hypothesis: what it has said, and the small words since. Nothing, if it cannot become a good one. */
export function openingKey(start: string): string | undefined {
  const [words, stems] = [plainWords(start), stemsOf(start)];
  if (words.some((word) => BARRED.has(word)) || new Set(stems).size < stems.length) return undefined;
  const since = words.slice(words.findLastIndex(isContent) + 1);
  return [...stems, ...since.map((word) => word.replace(/^(?:are|was|were)$/, "is"))].join(" ");
}

/**
 * Tells the words that would tie a rule to one instance: those of its entities, and other names. The word for a group
 * may stand, for the bias review to see.
 */
export function specificWords(
  premise: string,
  entities: readonly string[],
  lists: WordLists,
): (word: string) => boolean {
  const given = new Set(wordsOf(premise));
  // "Company" in a name leaves "company" free, but a capital at an entity's start says nothing.
  const taken = new Set(entities.flatMap((entity) => [...wordsOf(entity), wordsOf(entity.toLowerCase())[0]]));
  return (word) => {
    if (given.has(word) || !isContent(word)) return false;
    return taken.has(word) || (/\p{Lu}/u.test(word) && groupWords(word, lists).every(({ isName }) => isName));
  };
}

export function isWellFormed({ premise, hypothesis }: Rule): boolean {
  const [words, [, closing]] = [plainWords(hypothesis), variablesOf(hypothesis)];
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last || ARTICLES.has(first) || (LINKS.has(first) && first !== "'s")) return false;
  if (first === "'s" && !words.some((word) => AUXILIARIES.has(word))) return false;
  if (clausesOf(premise).some((clause) => spellingOf(clause) === spellingOf(hypothesis))) return false;
  // A verb alone mostly lacks its object.
  if (!closing) return isContent(last) && words.length > 1;
  // An article belongs to the entity, unless the premise has one there too.
  if (ARTICLES.has(last)) return premise.toLowerCase().includes(` ${last} [${closing.toLowerCase()}]`);
  return words.some(isContent) || /^(?:in|on|at|from)$/.test(last);
}
