import { segment } from "sentencex";
import type { Span } from "../../shared/span.ts";

/** Text that runs on for longer without a sentence's end is cut at its line breaks, or else at a space. */
const LONGEST = 10_000;

/** The splitter blocks the thread, so it gets a long paragraph in windows of this length. */
const WINDOW = 5 * LONGEST;

const PARAGRAPH_BREAK = /(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*[\r\n]|[\f\u2029]|$/g;

/** The bounds of a text's sentences, without the white space around them. A blank line always ends one. */
export function* splitSentences(text: string): Generator<Span> {
  let start = 0;
  for (const paragraphBreak of text.matchAll(PARAGRAPH_BREAK)) {
    while (start < paragraphBreak.index) {
      const end = Math.min(start + WINDOW, paragraphBreak.index);
      const pieces = splitWindow(text, start, end).flatMap((piece) => shorten(text, piece));
      // The window's last piece may go on beyond it.
      const next = end < paragraphBreak.index && pieces.length > 1 ? pieces.pop()![0] : end;
      yield* pieces.flatMap((piece) => trimmed(text, piece));
      start = next;
    }
  }
}

/** The span without the white space at its ends: one span, or none if nothing else is in it. */
export function trimmed(text: string, [start, end]: Span): Span[] {
  const rest = text.slice(start, end).trimStart();
  const from = end - rest.length;
  return rest ? [[from, from + rest.trimEnd().length]] : [];
}

function splitWindow(text: string, start: number, end: number): Span[] {
  // sentencex drops carriage returns and reports offsets that no longer fit, so its pieces are looked up instead.
  const window = text.slice(start, end).toWellFormed().replaceAll("\r\n", "\n ").replaceAll("\r", "\n");
  const cuts = [start];
  let offset = 0;
  for (const piece of segment("en", window).slice(0, -1)) {
    const found = window.indexOf(piece, offset);
    if (found < 0) continue;
    offset = found + piece.length;
    cuts.push(start + offset);
  }
  return cuts.map((cut, index) => [cut, cuts[index + 1] ?? end]);
}

const SHORT_PIECE = new RegExp(`[^\\r\\n]{1,${LONGEST}}(?=\\s|$)|[^\\r\\n]{1,${LONGEST}}`, "gu");

function shorten(text: string, [start, end]: Span): Span[] {
  if (end - start <= LONGEST) return [[start, end]];
  const pieces = text.slice(start, end).matchAll(SHORT_PIECE);
  return Array.from(pieces, (piece) => [start + piece.index, start + piece.index + piece[0].length]);
}
