import { Parser } from "htmlparser2";
import type { AnnotatedDocument } from "../../../shared/document.ts";
import { pacer } from "../../text/pacer.ts";
import { DocumentBuilder } from "../builder.ts";
import { readText } from "../input.ts";
import { type Reader, type Reading, readWhole } from "../reading.ts";

const UNREAD = new Set("script style template noscript nav svg select button iframe rt".split(" "));
const BLOCKS = new Set(
  (
    "address article aside blockquote body caption dd details div dl dt fieldset figcaption figure footer form " +
    "h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th title tr ul"
  ).split(" "),
);

const PIECE_LENGTH = 65_536;

/** Reads what a browser would show, but for navigation. A blank line follows each block, so that it ends a sentence. */
export async function* readMarkup(reading: Reading, html: string): AsyncGenerator<AnnotatedDocument[]> {
  const blocks: string[] = [];
  let block = "";
  let title: string | undefined;
  /** How deep the parser is inside an element that is not read. */
  let unread = 0;
  let preformatted = 0;

  function endBlock(): void {
    const text = (preformatted > 0 ? block : block.replaceAll(/ {2,}/g, " ").replaceAll(/ ?\n ?/g, "\n")).trim();
    if (text) blocks.push(text);
    block = "";
  }

  const parser = new Parser({
    onopentag(name, attributes) {
      if (unread > 0 || UNREAD.has(name) || "hidden" in attributes) unread++;
      else if (BLOCKS.has(name)) endBlock();
      else if (name === "br") block += "\n";
      if (name === "pre") preformatted++;
    },
    ontext(text) {
      if (unread === 0)
        block += preformatted > 0 ? text.replaceAll("\r\n", "\n") : text.replaceAll(/[ \t\r\n\f]+/g, " ");
    },
    onclosetag(name) {
      if (unread > 0) unread--;
      else if (name === "title") [title, block] = [block.trim(), ""];
      else if (BLOCKS.has(name)) endBlock();
      if (name === "pre") preformatted--;
    },
  });
  const pause = pacer(reading.signal);
  for (let start = 0; start < html.length; start += PIECE_LENGTH) {
    parser.write(html.slice(start, start + PIECE_LENGTH));
    await pause();
  }
  parser.end();
  endBlock();
  const outset = { name: reading.input.name, text: blocks.join("\n\n"), metadata: title ? { title } : undefined };
  yield* readWhole(reading, () => new DocumentBuilder(outset));
}

export const read: Reader = async function* (reading) {
  yield* readMarkup(reading, await readText(reading.input));
};
