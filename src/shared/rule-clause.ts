// The sides of a rule: phrases over the variables [X], [Y] and [Z].
import { TercetError } from "./error.ts";
import { fold } from "./fold.ts";
import { splitWords } from "./words.ts";

export const VARIABLES = ["X", "Y", "Z"] as const;
export type Variable = (typeof VARIABLES)[number];
export type Bindings = Readonly<Partial<Record<Variable, string>>>;

export const MAX_PHRASE_LENGTH = 400;

const VARIABLE = /\[([XYZ])\]/g;
const CONJUNCTION = /\s*(?:[,;]\s*(?:and\s+)?|\s(?:and|&)\s)\s*/gi;

/** Each once, in order of appearance. */
export function variablesOf(phrase: string): Variable[] {
  return [...new Set(Array.from(phrase.matchAll(VARIABLE), ([, name]) => name as Variable))];
}

/** A variable without a value becomes its letter. */
export function fill(phrase: string, bindings: Bindings = {}): string {
  return phrase.replaceAll(VARIABLE, (_, name: Variable) => bindings[name] ?? name);
}

/** The variables and the texts between them, in order. */
export function partsOf(phrase: string): (string | { variable: Variable })[] {
  return phrase
    .split(VARIABLE)
    .map((part, at) => (at % 2 === 0 ? part : { variable: part as Variable }))
    .filter((part) => part !== "");
}

export function wordsOf(text: string): string[] {
  return splitWords(text).map((span) => text.slice(...span));
}

/** The folded words around the variables, without punctuation. */
export function plainWords(phrase: string): string[] {
  return wordsOf(fold(phrase.replaceAll(VARIABLE, " "))).filter((word) => /[\p{L}\p{N}]/u.test(word));
}

/** Single spaces, variables in capitals, and no final full stop. */
export function tidyPhrase(text: string): string {
  return text
    .replaceAll(/\[\s*([xyz])\s*\]/gi, (_, name: string) => `[${name.toUpperCase()}]`)
    .replaceAll(/[\s\p{Cc}]+/gu, " ")
    .replace(/(?<!\.\p{L}) ?\. ?$/u, "")
    .trim();
}

/** Tidies a phrase, with or without variables, or says what is wrong with it. */
export function parsePhrase(text: string, side: "premise" | "hypothesis"): string {
  const refuse = (cause: string): TercetError => new TercetError("bad-input", `The ${side} ${cause}.`);
  if (text.length > MAX_PHRASE_LENGTH) throw refuse(`is longer than ${MAX_PHRASE_LENGTH} characters`);
  const phrase = tidyPhrase(text);
  if (plainWords(phrase).length === 0) throw refuse(`"${phrase}" has no words`);
  const unknown = /\[[A-W]\]/.exec(phrase);
  if (unknown) throw refuse(`"${phrase}" has the variable ${unknown[0]}, but only [X], [Y] and [Z] exist`);
  return phrase;
}

/** A label's name or a relation phrase, which has no variables, stands between [X] and [Y]. */
export function parsePremise(text: string): string {
  const phrase = parsePhrase(text, "premise");
  return variablesOf(phrase).length > 0 ? phrase : `[X] ${phrase} [Y]`;
}

/** Tidies a rule that a person wrote, or says what is wrong with it. */
export function parseRule(rule: { premise: string; hypothesis: string }): { premise: string; hypothesis: string } {
  const [premise, hypothesis] = [parsePremise(rule.premise), parsePhrase(rule.hypothesis, "hypothesis")];
  const [known, used] = [variablesOf(premise), variablesOf(hypothesis)];
  const refuse = (cause: string): TercetError =>
    new TercetError("bad-input", `The hypothesis "${hypothesis}" ${cause}.`);
  if (used.length === 0) throw refuse(`needs a variable of the premise, such as [${known[0]}]`);
  const stray = used.find((variable) => !known.includes(variable));
  if (stray) throw refuse(`has [${stray}], which the premise lacks`);
  if (fold(premise) === fold(hypothesis)) throw refuse("only repeats the premise");
  return { premise, hypothesis };
}

/** The clauses of a long premise. A comma or an "and" parts two only where each has variables of its own. */
export function clausesOf(phrase: string): string[] {
  const needed = Math.min(2, variablesOf(phrase).length);
  for (const { index, 0: joint } of phrase.matchAll(CONJUNCTION)) {
    const [before, after] = [phrase.slice(0, index), phrase.slice(index + joint.length)];
    const stands = (part: string): boolean => variablesOf(part).length > 0 && plainWords(part).length > 0;
    const isWhole = variablesOf(before).length >= needed || variablesOf(after).length >= needed;
    if (stands(before) && stands(after) && isWhole) return [before, ...clausesOf(after)];
  }
  return [phrase];
}

/** The clause with [X] as its first variable and [Y] as its second, whatever they were. */
export function canonical(clause: string): string {
  const order = variablesOf(clause);
  return clause.replaceAll(VARIABLE, (_, name: Variable) => `[${VARIABLES[order.indexOf(name)]}]`);
}

/** True if the hypothesis names its variables in the other order than the premise. */
export function isReversed({ premise, hypothesis }: { premise: string; hypothesis: string }): boolean {
  const [order, [first, second]] = [variablesOf(premise), variablesOf(hypothesis)];
  return second !== undefined && order.indexOf(first!) > order.indexOf(second);
}
