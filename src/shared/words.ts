import type { Span } from "./span.ts";

const IDEOGRAPH = String.raw`[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]`;
const LETTER = String.raw`[[\p{L}\p{N}\p{M}_]--${IDEOGRAPH}]`;
const POSSESSIVE = String.raw`['’][sS](?!${LETTER})`;
const JOINER = String.raw`(?:[\-‐‑.&@\/\u00AD\u200C]|\\\/|(?!${POSSESSIVE})['’]|(?<=\d)[,:](?=\d))`;

const WORD = new RegExp(
  [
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

/**
 * The words of a text: the units that the extractor builds its spans from.
 *
 * Punctuation marks, the possessive "'s" and ideographs are words of their own. Raw text and
 * text that is already tokenised give the same words.
 */
export function splitWords(text: string): Span[] {
  return Array.from(text.matchAll(WORD), (match) => [match.index, match.index + match[0].length]);
}
