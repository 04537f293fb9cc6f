import type { Span } from "./span.ts";

/** A character of a script that puts no spaces between its words, as a class for the `v` flag. */
export const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ーｰﾞﾟ\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
/** The dictionary gets this many characters at a time, since its time grows faster than their number. */
const MAX_RUN = 500;

const LETTER = String.raw`[[\p{L}\p{N}\p{M}_]--${UNSPACED}]`;
const POSSESSIVE = String.raw`['’][sS](?!${LETTER})`;
const JOINER = String.raw`(?:[\-‐‑.&@\/\u00AD\u200C]|\\\/|(?!${POSSESSIVE})['’]|(?<=\d)[,:](?=\d))`;

const WORD = new RegExp(
  [
    String.raw`((?:${UNSPACED}\p{M}*){1,${MAX_RUN}})`,
    String.raw`-[LR][RSC]B-`, // Penn Treebank bracket codes
    POSSESSIVE,
    String.raw`(?:\p{L}\.){2,}(?!${LETTER})`, // U.S.
    String.raw`(?:Mrs?|Ms|Dr|Prof|St|Jr|Sr|Inc|Corp|Co|Ltd|Bros|Gen|Gov|Sen|Rep|vs|\p{Lu})\.(?!${LETTER}|\s*$)`,
    `${LETTER}+(?:${JOINER}${LETTER}+)*`,
    String.raw`${"``"}|''|-{2,}|\.{2,}`,
    String.raw`[^\s\p{Cf}\p{Cc}](?:\p{M}|\p{Emoji_Modifier}|\u200D\p{Extended_Pictographic})*`,
  ].join("|"),
  "gv",
);

const CHARACTER = /.\p{M}*/gv;

let dictionary: Intl.Segmenter | undefined;

function wordsBy(text: string, splitRun: (run: string) => Iterable<string>): Span[] {
  const words: Span[] = [];
  for (const { 0: match, 1: run, index } of text.matchAll(WORD)) {
    let start = index;
    if (run === undefined) words.push([start, start + match.length]);
    else for (const { length } of splitRun(run)) words.push([start, (start += length)]);
  }
  return words;
}

/**
 * The words of a text: the units that the extractor builds its spans from.
 *
 * Punctuation marks and the possessive "'s" are words of their own. Raw text and text that is already tokenised
 * give the same words. Scripts without spaces are split by ICU's dictionaries, which differ a little between runtimes.
 */
export function splitWords(text: string): Span[] {
  return wordsBy(text, (run) => {
    dictionary ??= new Intl.Segmenter("zh", { granularity: "word" });
    return Array.from(dictionary.segment(run), ({ segment }) => segment);
  });
}

/** Where a person may see a word begin and end: in scripts without spaces, at any character. */
export function splitFinely(text: string): Span[] {
  return wordsBy(text, (run) => run.match(CHARACTER)!);
}

/** The punctuation of those scripts has its space built in. */
const TIGHT = String.raw`[${UNSPACED}\u3001-\u303F\uFF01-\uFF65]`;
const [TIGHT_START, TIGHT_END] = [new RegExp(`^${TIGHT}`, "v"), new RegExp(`${TIGHT}$`, "v")];

/** Whether a text begins as one that is written without a space before it. */
export function startsUnspaced(text: string): boolean {
  return TIGHT_START.test(text);
}

/** Joins pieces of text with spaces, except beside a script that has none. */
export function joinWords(pieces: readonly string[]): string {
  const isTight = (index: number): boolean => TIGHT_END.test(pieces[index - 1]!) || startsUnspaced(pieces[index]!);
  return pieces.map((piece, index) => (index === 0 || isTight(index) ? piece : ` ${piece}`)).join("");
}

const JOINED = new RegExp(String.raw`${TIGHT}\p{M}*|[^ ${TIGHT}]+`, "gv");

/** The smallest pieces that `joinWords` may have made this text of. */
export function joinedPieces(text: string): Span[] {
  return Array.from(text.matchAll(JOINED), (match) => [match.index, match.index + match[0].length]);
}
