import { parse } from "marked";
import { badInput, badLine, type Input, readText } from "../input.ts";
import type { Reader } from "../reading.ts";
import { readMarkup } from "./html.ts";

const FRONT_MATTER = /^---\r?\n(?=[\w-]+:)[^]*?\n---[ \t]*(\r?\n|$)/;

/** The parser copies a block once for each level, so deep lists would fill the memory. */
const TOO_DEEP = /^(?:[ \t>]|[-*+] |\d+[.)] ){500}/;

function htmlOf(input: Input, markdown: string): string {
  const line = markdown.split("\n").findIndex((text) => TOO_DEEP.test(text)) + 1;
  if (line > 0) throw badLine(input, line, "its quotes or lists are nested too deeply. Import it as plain text.");
  try {
    return parse(markdown.replace(FRONT_MATTER, ""), { async: false });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw badInput(input, "its markup is nested too deeply. Import it as plain text.");
  }
}

export const read: Reader = async function* (reading) {
  const source = await readText(reading.input);
  if (FRONT_MATTER.test(source)) reading.log.note("The front matter of Markdown files is left out.");
  yield* readMarkup(reading, htmlOf(reading.input, source));
};
