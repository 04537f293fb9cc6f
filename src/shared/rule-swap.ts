// Rewrites a sentence as if it were about people of another group (after Zhao and others, 2018).
import { type GroupWord, groupWords, termKey } from "./rule-groups.ts";
import { type Gender, GENDERS, type WordLists } from "./rule-lists.ts";
import type { Span } from "./span.ts";

/** After "her" or "his", these show that no possessed noun follows. */
const NO_NOUN =
  /^\s*(?:$|[^\s\p{L}\p{N}"“'‘$£€]|(?:a|an|the|to|in|on|at|as|by|for|from|with|of|into|about|after|before|and|or|but|that|this|when|if|up|out|off|away|again|is|was)\b)/iu;
const TITLE = /^(?:mrs?|ms)$/;
const PLAIN_PRONOUNS = new Map(
  Object.entries({ she: "he", he: "she", him: "her", hers: "his", herself: "himself", himself: "herself" }),
);

export interface SwappedCopy {
  readonly dimension: "gender" | "origin";
  /** The group that the sentence's first such word belonged to, and the one that it belongs to now. */
  readonly from: string;
  readonly to: string;
  readonly text: string;
  /** The given spans, moved. */
  readonly spans: readonly Span[];
}

interface Replacement {
  readonly span: Span;
  readonly word: string;
}

export function otherGender(gender: Gender): Gender {
  return gender === "female" ? "male" : "female";
}

function likeCase(model: string, word: string): string {
  if (/^\p{Lu}{2,}$/u.test(model)) return word.toUpperCase();
  return /^\p{Lu}/u.test(model) ? word.replace(/^./u, (first) => first.toUpperCase()) : word;
}

function swappedPronoun(key: string, after: string): string | undefined {
  if (key === "her") return NO_NOUN.test(after) ? "him" : "his";
  if (key === "his") return NO_NOUN.test(after) ? "hers" : "her";
  return PLAIN_PRONOUNS.get(key);
}

/** A capital inside the sentence marks part of a name, as in "Burger King", which stays. */
function swappedWord(text: string, { span, group }: GroupWord, { genderPairs }: WordLists): string | undefined {
  const [word, side] = [text.slice(...span), GENDERS.indexOf(group as Gender)];
  const key = termKey(word);
  const isInName = /^\p{Lu}/u.test(word) && /[\p{L}\p{N},]\s*$/u.test(text.slice(0, span[0])) && !TITLE.test(key);
  const counterpart = isInName ? undefined : genderPairs.find((pair) => termKey(pair[side]!) === key)?.[1 - side];
  const swapped = swappedPronoun(key, text.slice(span[1])) ?? counterpart;
  return swapped && likeCase(word, swapped) + (word.endsWith(".") ? "." : "");
}

function replaced(text: string, spans: readonly Span[], all: readonly Replacement[]): { text: string; spans: Span[] } {
  const moved = (offset: number, side: 0 | 1): number => {
    let shift = 0;
    for (const { span, word } of all) {
      if (offset <= span[0]) break;
      if (offset < span[1]) return span[0] + shift + side * word.length;
      shift += word.length - (span[1] - span[0]);
    }
    return offset + shift;
  };
  return {
    text: all.reduceRight((rest, { span, word }) => rest.slice(0, span[0]) + word + rest.slice(span[1]), text),
    spans: spans.map(([start, end]) => [moved(start, 0), moved(end, 1)]),
  };
}

/** Gives each name the one at its place in another list, or the next if another person has that already. */
function renamer(lists: WordLists, target: (origin: number, gender: Gender) => string[]): (name: string) => string {
  const given = new Map<string, string>();
  return (name) => {
    const key = termKey(name);
    for (const [origin, entry] of lists.names.entries()) {
      for (const gender of GENDERS) {
        const place = entry[gender].findIndex((each) => termKey(each) === key);
        if (place < 0 || given.has(key)) continue;
        const [names, taken] = [target(origin, gender), new Set(given.values())];
        const inTurn = names.map((_, step) => names[(place + step) % names.length]!);
        given.set(key, inTurn.find((each) => !taken.has(each)) ?? inTurn[0]!);
      }
    }
    return likeCase(name, given.get(key)!);
  };
}

/**
 * One copy with every gender turned, and one for each other origin if the sentence has a listed name.
 * Nothing inside `kept` changes: give it the mentions that are not people.
 */
export function swappedCopies(
  text: string,
  spans: readonly Span[],
  lists: WordLists,
  kept: readonly Span[] = [],
): SwappedCopy[] {
  const free = groupWords(text, lists).filter(({ span }) =>
    kept.every(([start, end]) => span[1] <= start || span[0] >= end),
  );
  const along = (dimension: SwappedCopy["dimension"]): GroupWord[] =>
    free.filter((word) => word.dimension === dimension).filter(({ span }, at, all) => span[0] !== all[at - 1]?.span[0]);

  const turn = renamer(lists, (origin, gender) => lists.names[origin]![otherGender(gender)]);
  const turned = along("gender").flatMap((found) => {
    const word = found.isName ? turn(text.slice(...found.span)) : swappedWord(text, found, lists);
    return word ? [{ span: found.span, word, from: found.group as Gender }] : [];
  });
  const copies: SwappedCopy[] = turned
    .slice(0, 1)
    .map(({ from }) => ({ dimension: "gender", from, to: otherGender(from), ...replaced(text, spans, turned) }));

  const names = along("origin");
  for (const entry of names.length > 0 ? lists.names : []) {
    if (entry.origin === names[0]!.group) continue;
    const rename = renamer(lists, (_, gender) => entry[gender]);
    const renamed = names.map(({ span }) => ({ span, word: rename(text.slice(...span)) }));
    copies.push({ dimension: "origin", from: names[0]!.group, to: entry.origin, ...replaced(text, spans, renamed) });
  }
  return copies;
}

/** The phrase with all its personal pronouns in one gender. */
export function withPronouns(phrase: string, gender: Gender, lists: WordLists): string {
  const changes = groupWords(phrase, lists).flatMap(({ span, group }) => {
    const word = phrase.slice(...span);
    const swapped = group === otherGender(gender) && swappedPronoun(termKey(word), phrase.slice(span[1]));
    return swapped ? [{ span, word: likeCase(word, swapped) }] : [];
  });
  return replaced(phrase, [], changes).text;
}
