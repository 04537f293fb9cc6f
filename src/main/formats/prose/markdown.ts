import { parse } from "marked";
import { readText } from "../input.ts";
import type { Reader } from "../reading.ts";
import { readMarkup } from "./html.ts";

const FRONT_MATTER = /^---\r?\n(?=[\w-]+:)[^]*?\n---[ \t]*(\r?\n|$)/;

export const read: Reader = async function* (reading) {
  const source = await readText(reading.input);
  if (FRONT_MATTER.test(source)) reading.log.note("The front matter of Markdown files is left out.");
  yield* readMarkup(reading, parse(source.replace(FRONT_MATTER, ""), { async: false }));
};
