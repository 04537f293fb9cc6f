import { MAX_SENTENCE_LENGTH } from "../../../shared/sentence.ts";
import { trimmed } from "../../text/sentences.ts";
import { DocumentBuilder } from "../builder.ts";
import { badLine, readLines, readText } from "../input.ts";
import { plainDocument } from "../plain-document.ts";
import { type Reader, readWhole } from "../reading.ts";

export const readPlainText: Reader = async function* (reading) {
  const text = await readText(reading.input);
  if (text.trim()) yield* readWhole(reading, () => new DocumentBuilder({ name: reading.input.name, text }));
};

/** A blank line is a blank document. */
export const readSentenceLines: Reader = async function* ({ input }) {
  for await (const lines of readLines(input)) {
    yield lines.map(({ number, text }) => {
      if (text.length > MAX_SENTENCE_LENGTH) {
        throw badLine(
          input,
          number,
          `a sentence can have at most ${MAX_SENTENCE_LENGTH.toLocaleString("en")} characters.`,
        );
      }
      return plainDocument(`${input.name}:${number}`, text, trimmed(text, [0, text.length]));
    });
  }
};
