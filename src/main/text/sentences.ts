import { segment } from "sentencex";
import type { Span } from "../../shared/span.ts";

/** sentencex gets this much at a time, which keeps its calls short and bounds a sentence that never ends. */
const WINDOW_BYTES = 10_000;

/** Near a window's end the splitter lacks context, such as a closing quote, so only this share of it is trusted. */
const TRUSTED = 0.8;

const PARAGRAPH_BREAK = /(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*[\r\n]|[\f\u2029]|$/g;

/** Nothing in it could end a sentence early. Many datasets have only such documents, and asking sentencex takes longer. */
const ONE_SENTENCE = /^[\p{L}\p{N}\p{M} ,'’"“”()%$&/-]*[.!?]?$/u;

/** sentencex lets no sentence begin with a digit or a small letter, but these marks never end an abbreviation. */
const AFTER_FULL_STOP = /(?<=[。！？][”’」』]?\s{0,3})[a-z\d]/g;
/** Marks that end nothing: those of initials and item numbers before an ideograph, and of a quotation that と takes up. */
const FALSE_ENDS = /(?<=\b(?:[A-Z]|\d{1,2}))\.(?=(?:[A-Z]\.)*\p{sc=Han})|[。！？](?=[」』](?:と|って))/gu;

const [encoder, scratch] = [new TextEncoder(), Buffer.allocUnsafe(WINDOW_BYTES)];

/**
 * The bounds of a text's sentences, without the white space around them. A blank line always ends one.
 * Text that fills a whole window without a sentence's end is cut at its line breaks, or else at a space.
 */
export function* splitSentences(text: string): Generator<Span> {
  if (text.length < WINDOW_BYTES / 4 && ONE_SENTENCE.test(text)) return yield* trimmed(text, [0, text.length]);
  let start = 0;
  for (const { index: end } of text.matchAll(PARAGRAPH_BREAK)) {
    let runsOn = false;
    while (start < end) {
      const { read } = encoder.encodeInto(text.slice(start, Math.min(end, start + WINDOW_BYTES)), scratch);
      const window = text.slice(start, start + read);
      const isLast = start + read === end;
      let ends = sentenceEnds(window);
      const fillsWindow = !isLast && ends.length === 0;
      if (runsOn || fillsWindow) ends = [...lineEnds(window.slice(0, ends[0])), ...ends];
      runsOn = fillsWindow;

      if (isLast) ends.push(read);
      else if (ends.length > 0) ends = ends.filter((offset, index) => index === 0 || offset <= TRUSTED * read);
      else ends = [window.lastIndexOf(" ") + 1 || read];
      yield* ends.flatMap((offset, index) => trimmed(text, [start + (ends[index - 1] ?? 0), start + offset]));
      start += ends.at(-1)!;
    }
  }
}

/** The span without the white space at its ends: one span, or none if nothing else is in it. */
export function trimmed(text: string, [start, end]: Span): Span[] {
  const rest = text.slice(start, end).trimStart();
  const from = end - rest.length;
  return rest ? [[from, from + rest.trimEnd().length]] : [];
}

/** Where each sentence but the last ends. */
function sentenceEnds(window: string): number[] {
  // sentencex can cut between a carriage return and its line feed, so it gets plain line breaks of the same length.
  const plain = window
    .toWellFormed()
    .replaceAll("\r\n", "\n ")
    .replaceAll("\r", "\n")
    .replaceAll(/\p{Zs}/gu, " ")
    .replaceAll(FALSE_ENDS, ",")
    .replaceAll(AFTER_FULL_STOP, "A");
  const ends: number[] = [];
  for (const piece of segment("en", plain).slice(0, -1)) {
    const found = plain.indexOf(piece, ends.at(-1));
    if (piece && found >= 0) ends.push(found + piece.length);
  }
  return ends;
}

function lineEnds(text: string): number[] {
  return Array.from(text.matchAll(/[\r\n]/g), ({ index }) => index + 1);
}
