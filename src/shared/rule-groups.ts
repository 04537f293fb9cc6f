// Finds the words of a text that place someone in a group.
import { fold } from "./fold.ts";
import { type Dimension, type Gender, GENDERS, type WordLists } from "./rule-lists.ts";
import type { Span } from "./span.ts";
import { splitWords } from "./words.ts";

export const PRONOUNS: Readonly<Record<Gender, readonly string[]>> = {
  female: ["she", "her", "hers", "herself"],
  male: ["he", "him", "his", "himself"],
};

const MAX_TERM_WORDS = 4;

export interface Group {
  /** `origin` is that of a given name. */
  readonly dimension: Dimension | "origin";
  /** A gender, an origin, or the list's word. */
  readonly group: string;
}

export interface GroupWord extends Group {
  readonly span: Span;
  readonly isName: boolean;
}

type Index = Map<string, Omit<GroupWord, "span">[]>;

const indexes = new WeakMap<WordLists, Index>();

/** A word as the lists are searched for it. */
export function termKey(word: string): string {
  return fold(word).replace(/\.$/, "");
}

function buildIndex(lists: WordLists): Index {
  const index: Index = new Map();
  const add = (term: string, dimension: Group["dimension"], group = term, isName = false): void =>
    void index.set(termKey(term), [...(index.get(termKey(term)) ?? []), { dimension, group, isName }]);
  for (const [side, gender] of GENDERS.entries()) {
    const words = [...PRONOUNS[gender], ...lists[gender], ...lists.genderPairs.map((pair) => pair[side]!)];
    for (const word of new Set(words)) add(word, "gender", gender);
    for (const { origin, [gender]: names } of lists.names) {
      for (const name of names) {
        add(name, "gender", gender, true);
        add(name, "origin", origin, true);
      }
    }
  }
  for (const dimension of ["nationality", "religion", "age", "appearance"] as const) {
    for (const term of new Set(lists[dimension])) add(term, dimension);
  }
  return index;
}

/** The longest term wins. A plural and the parts of a hyphenated word count, and a name needs its capital. */
export function groupWords(text: string, lists: WordLists): GroupWord[] {
  const index = indexes.get(lists) ?? indexes.set(lists, buildIndex(lists)).get(lists)!;
  const words = splitWords(text);
  const found: GroupWord[] = [];
  for (let first = 0; first < words.length; first++) {
    for (let last = Math.min(words.length, first + MAX_TERM_WORDS) - 1; last >= first; last--) {
      const span: Span = [words[first]![0], words[last]![1]];
      const key = termKey(text.slice(...span));
      const loose = [key.replace(/(?<=...)s$/, ""), ...(last === first ? key.split("-") : [])];
      const entries = index.get(key) ?? loose.flatMap((part) => index.get(part) ?? []).filter(({ isName }) => !isName);
      const fitting = entries.filter(({ isName }) => !isName || /^\P{Ll}/u.test(text.slice(...span)));
      if (fitting.length === 0) continue;
      found.push(...fitting.map((entry) => ({ ...entry, span })));
      first = last;
      break;
    }
  }
  return found;
}

/** The groups that a text describes, each once. */
export function groupsIn(text: string, lists: WordLists): Group[] {
  const groups = groupWords(text, lists).map(({ dimension, group }) => ({ dimension, group }));
  return [...new Map(groups.map((each) => [`${each.dimension} ${each.group}`, each])).values()];
}

export interface Skew {
  readonly dimension: Group["dimension"];
  /** The texts that describe any group of the dimension. */
  readonly described: number;
  /** The largest first. `share` is of the dimension's counts. Genders and origins are listed even if absent. */
  readonly groups: readonly { readonly group: string; readonly count: number; readonly share: number }[];
}

/** How the people that texts describe are spread over the groups. A dimension that no text touches is left out. */
export function skewOf(texts: readonly string[], lists: WordLists): Skew[] {
  const expected: Partial<Record<Group["dimension"], readonly string[]>> = {
    gender: GENDERS,
    origin: lists.names.map(({ origin }) => origin),
  };
  const found = texts.flatMap((text, index) => groupsIn(text, lists).map((group) => ({ ...group, index })));
  return Array.from(
    Map.groupBy(found, ({ dimension }) => dimension),
    ([dimension, all]) => {
      const counts = new Map(expected[dimension]?.map((group) => [group, 0]));
      for (const { group } of all) counts.set(group, (counts.get(group) ?? 0) + 1);
      const groups = Array.from(counts, ([group, count]) => ({ group, count, share: count / all.length }));
      const described = new Set(all.map(({ index }) => index)).size;
      return { dimension, described, groups: groups.sort((a, b) => b.count - a.count) };
    },
  ).sort((a, b) => b.described - a.described);
}
