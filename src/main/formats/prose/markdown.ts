import { parse } from "marked";
import { badInput, type Input, readText } from "../input.ts";
import type { Reader } from "../reading.ts";
import { readMarkup } from "./html.ts";

const FRONT_MATTER = /^---\r?\n(?=[\w-]+:)[^]*?\n---[ \t]*(\r?\n|$)/;

function htmlOf(input: Input, markdown: string): string {
  try {
    return parse(markdown, { async: false });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw badInput(input, "its quotes, lists or emphasis are nested too deeply. Import it as plain text.");
  }
}

export const read: Reader = async function* (reading) {
  const source = await readText(reading.input);
  if (FRONT_MATTER.test(source)) reading.log.note("The front matter of Markdown files is left out.");
  yield* readMarkup(reading, htmlOf(reading.input, source.replace(FRONT_MATTER, "")));
};
