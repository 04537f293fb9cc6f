// For files that give a triplet's words but not where they are.
import type { Phrase } from "../../shared/phrase.ts";
import type { Span } from "../../shared/span.ts";
import { joinedPieces, UNSPACED } from "../../shared/words.ts";

const ENDS_IN_LETTER = new RegExp(String.raw`[[\p{L}\p{N}\p{M}]--${UNSPACED}]$`, "v");

/** Every place where a text has these whole words: in the same letter case if it can, or else in any. */
export function findWords(text: string, words: string): Span[] {
  const exact = occurrences(text, words);
  const lower = text.toLowerCase();
  return exact.length > 0 || lower.length !== text.length ? exact : occurrences(lower, words.toLowerCase());
}

function occurrences(text: string, words: string): Span[] {
  const spans: Span[] = [];
  const isInWord = (offset: number): boolean =>
    ENDS_IN_LETTER.test(text[offset - 1] ?? "") && ENDS_IN_LETTER.test(text[offset] ?? "");
  for (let start = words ? text.indexOf(words) : -1; start >= 0; start = text.indexOf(words, start + 1)) {
    if (!isInWord(start) && !isInWord(start + words.length)) spans.push([start, start + words.length]);
  }
  return spans;
}

/** The words in order, with others between them, in as few runs as are found from the left. */
function findScattered(text: string, words: string): Span[] {
  const spans: Span[] = [];
  for (let rest = joinedPieces(words); rest.length > 0;) {
    let found: Span | undefined;
    let length = rest.length + 1;
    while (!found && --length > 0) {
      const run = words.slice(rest[0]![0], rest[length - 1]![1]);
      found = occurrences(text, run).find(([start]) => start > (spans.at(-1)?.[1] ?? -1));
    }
    if (!found) return [];
    spans.push(found);
    rest = rest.slice(length);
  }
  return spans;
}

const MAX_SCATTERED_LENGTH = 500;
const MAX_CANDIDATES = 50;

/**
 * Where the parts of a triplet are in a text. Of several places, those nearest to each other are taken.
 * A part that is not there keeps its words and has no spans. One that is a phrase already stays as it is.
 */
export function findPhrases(text: string, parts: readonly (string | Phrase)[]): Phrase[] {
  const candidates = parts.map((part) =>
    typeof part === "string" ? findWords(text, part).slice(0, MAX_CANDIDATES) : part.spans,
  );
  const gap = (one: Span, other: Span): number => {
    const distance = Math.max(one[0] - other[1], other[0] - one[1]);
    return distance < 0 ? text.length : distance;
  };
  return parts.map((words, index) => {
    if (typeof words !== "string") return words;
    const costOf = (span: Span): number =>
      candidates.reduce(
        (sum, others, part) =>
          part === index || others.length === 0 ? sum : sum + Math.min(...others.map((other) => gap(span, other))),
        0,
      );
    const [span] = candidates[index]!.toSorted((a, b) => costOf(a) - costOf(b));
    // A head and a tail with the same words are two places, if there are two.
    if (span) candidates[index] = [span];
    if (span) return { text: text.slice(...span), spans: [span] };
    return { text: words, spans: words.length > MAX_SCATTERED_LENGTH ? [] : findScattered(text, words) };
  });
}
