import type { Term } from "../../shared/entity.ts";
import { fold } from "../../shared/fold.ts";
import type { Span } from "../../shared/span.ts";
import { UNSPACED } from "../../shared/words.ts";

/** Finer than the extractor's words, so that "Acme" is found in "Acme-owned". */
const TOKEN = new RegExp(String.raw`[[\p{L}\p{N}\p{M}]--${UNSPACED}]+|\S\p{M}*`, "gv");

export type TermFinder = (text: string) => { span: Span; term: Term }[];

const finders = new WeakMap<readonly Term[], TermFinder>();

/** Finds the terms of a list as whole words, the longest first, ignoring case and accents. */
export function termFinder(terms: readonly Term[]): TermFinder {
  const finder = finders.get(terms) ?? buildFinder(terms);
  finders.set(terms, finder);
  return finder;
}

function buildFinder(terms: readonly Term[]): TermFinder {
  if (terms.length === 0) return () => [];
  /** Every beginning of a term, with the terms that end there. */
  const prefixes = new Map<string, Term[]>();
  for (const term of terms) {
    let prefix = "";
    for (const [token] of term.term.matchAll(TOKEN)) {
      prefix += ` ${fold(token)}`;
      if (!prefixes.has(prefix)) prefixes.set(prefix, []);
    }
    prefixes.get(prefix)?.push(term);
  }

  return (text) => {
    const tokens = [...text.matchAll(TOKEN)];
    const found: ReturnType<TermFinder> = [];
    for (let first = 0; first < tokens.length; first++) {
      let longest: { last: number; terms: Term[] } | undefined;
      for (let last = first, prefix = ""; last < tokens.length; last++) {
        prefix += ` ${fold(tokens[last]![0])}`;
        const ending = prefixes.get(prefix);
        if (!ending) break;
        if (ending.length > 0) longest = { last, terms: ending };
      }
      if (!longest) continue;
      const end = tokens[longest.last]!;
      for (const term of longest.terms) found.push({ span: [tokens[first]!.index, end.index + end[0].length], term });
      first = longest.last;
    }
    return found;
  };
}
