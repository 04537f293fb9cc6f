// What the token formats share, in both directions.
import { z } from "zod";
import type { Metadata } from "../../shared/document.ts";
import { indexAt } from "../../shared/edits/passage.ts";
import { tidySpans } from "../../shared/phrase.ts";
import type { Span } from "../../shared/span.ts";
import { splitWords } from "../../shared/words.ts";
import { DocumentBuilder, type Outset } from "./builder.ts";
import { type PendingDocument, RecordFault } from "./reading.ts";

export const Tokens = z.array(z.string());

/** A document made of sentences of tokens, all joined by single spaces. */
export class TokenBuilder extends DocumentBuilder {
  /** Per sentence, where each token starts, and where one more would. */
  readonly #starts: number[][];

  constructor(
    sentences: readonly (readonly string[])[],
    { name, metadata, isPart }: Pick<Outset, "name" | "metadata" | "isPart">,
  ) {
    const texts = sentences.map((tokens) => tokens.join(" "));
    const bounds: Span[] = [];
    let offset = 0;
    const starts = sentences.map((tokens, index) => {
      const first = offset;
      if (texts[index]!.trim()) bounds.push([first, first + texts[index]!.length]);
      const all = [first];
      for (const { length } of tokens) all.push((offset += length + 1));
      offset = first + texts[index]!.length + 1;
      return all;
    });
    super({ name, metadata, isPart, text: texts.join(" "), bounds, tokenised: true });
    this.#starts = starts;
  }

  /** For a record that is a part of one sentence: the builder of the record before, if it had the same, or else a new one. */
  static forPart(open: PendingDocument | undefined, tokens: readonly string[], metadata: Metadata): TokenBuilder {
    const isSame =
      open instanceof TokenBuilder &&
      open.#starts[0]!.length === tokens.length + 1 &&
      open.began({ text: tokens.join(" "), metadata });
    return isSame ? open : new TokenBuilder([tokens], { metadata, isPart: true });
  }

  /** The span of the tokens from `start` up to `end`, which is left out. `field` is for messages. */
  range(field: string, start: number, end: number, sentence = 0): Span {
    const starts = this.#starts[sentence];
    if (!starts) throw new RecordFault(`${field}: there is no sentence ${sentence}.`);
    const [from, to] = [starts[start], starts[end]];
    if (from !== undefined && to !== undefined && from < to - 1) return [from, to - 1];
    throw new RecordFault(`${field}: tokens ${start} to ${end - 1} are not among the ${starts.length - 1} tokens.`);
  }

  /** The spans of a list of tokens, one for each unbroken run. */
  listed(field: string, indexes: readonly number[]): Span[] {
    if (indexes.length === 0) throw new RecordFault(`${field}: it lists no token.`);
    const [first = 0] = indexes;
    if (indexes.every((index, place) => index === first + place))
      return [this.range(field, first, first + indexes.length)];
    return tidySpans(indexes.map((index) => [index, index + 1])).map(([start, end]) => this.range(field, start, end));
  }
}

export interface Token {
  readonly text: string;
  readonly start: number;
}

/** Three spaces in a row are a token of one space. */
const JOINED_TOKEN = /[^ ]+|(?<= ) (?= )/g;

/**
 * The tokens of a piece of a document that starts at `start`: those that it was imported with, or else its words.
 * A token is split wherever one of `cuts`, which are in order, falls inside it.
 */
export function tokenise({ text, start }: Token, isTokenised: boolean, cuts: readonly number[]): Token[] {
  const tokens: Token[] = [];
  const words = isTokenised
    ? Array.from(text.matchAll(JOINED_TOKEN), (match): Span => [match.index, match.index + match[0].length])
    : splitWords(text);
  let next = 0;
  for (const [first, end] of words) {
    let from = first;
    for (; next < cuts.length && cuts[next]! - start < end; next++) {
      const cut = cuts[next]! - start;
      if (cut <= from) continue;
      tokens.push({ text: text.slice(from, cut), start: start + from });
      from = cut;
    }
    tokens.push({ text: text.slice(from, end), start: start + from });
  }
  return tokens;
}

/** The first token in a span, and the one after its last. They are equal if it holds none. */
export function tokenRange(tokens: readonly Token[], span: Span): Span {
  const firstFrom = (offset: number): number => {
    const index = indexAt(tokens, offset);
    return tokens[index] && tokens[index].start < offset ? index + 1 : index;
  };
  return [firstFrom(span[0]), firstFrom(span[1])];
}

/** The index of every token in some spans. */
export function tokenIndexes(tokens: readonly Token[], spans: readonly Span[]): number[] {
  return spans.flatMap((span) => {
    const [start, end] = tokenRange(tokens, span);
    return Array.from({ length: end - start }, (_, index) => start + index);
  });
}
