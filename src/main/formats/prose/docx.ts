import mammoth from "mammoth";
import { readOfficeFile } from "../archive.ts";
import type { Reader } from "../reading.ts";
import { readMarkup } from "./html.ts";

/** The marks of footnotes, and the arrows that lead back from them, are no part of a sentence. */
const NOTE_LINK = /<a href="#(?:footnote|endnote)-[^>]*>[^<]*<\/a>/g;

export const read: Reader = async function* (reading) {
  const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: "" }));
  const { value } = await readOfficeFile(reading.input, "Word document (.docx)", (buffer) =>
    mammoth.convertToHtml({ buffer }, { convertImage }),
  );
  yield* readMarkup(reading, value.replaceAll(NOTE_LINK, ""));
};
