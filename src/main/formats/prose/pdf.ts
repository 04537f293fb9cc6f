import { extractTextItems, getDocumentProxy, type StructuredTextItem } from "unpdf";
import { messageOf } from "../../../shared/error.ts";
import { pacer, throwIfCancelled } from "../../text/pacer.ts";
import { DocumentBuilder } from "../builder.ts";
import { badInput, readBytes } from "../input.ts";
import { type Reader, type Reading, readWhole } from "../reading.ts";
import { joinPages, type PrintedLine, withoutRunningLines } from "./pdf-layout.ts";

function linesOf(items: readonly StructuredTextItem[]): PrintedLine[] {
  const lines: { text: string; y: number; size: number }[] = [];
  let isOpen = false;
  for (const { str, y, fontSize, hasEOL } of items) {
    const last = lines.at(-1);
    if (last && isOpen && (!str.trim() || Math.abs(last.y - y) < Math.max(last.size, fontSize))) {
      last.text += str;
      if (str.trim() && fontSize > last.size) Object.assign(last, { y, size: fontSize });
    } else if (str.trim()) {
      lines.push({ text: str, y, size: fontSize });
      isOpen = true;
    }
    if (hasEOL) isOpen = false;
  }
  return lines.map((line) => ({ ...line, text: line.text.replaceAll(/[\s\0]+/g, " ").trim() }));
}

async function readPages({ input, signal }: Reading): Promise<PrintedLine[][]> {
  const bytes = new Uint8Array(await readBytes(input));
  const pause = pacer(signal);
  const pages: PrintedLine[][] = [];
  try {
    // PDF.js would print its warnings to standard output.
    const pdf = await getDocumentProxy(bytes, { verbosity: 0 });
    await using _closing = { [Symbol.asyncDispose]: () => pdf.loadingTask.destroy() };
    for (let page = 1; page <= pdf.numPages; page++) {
      pages.push(linesOf((await extractTextItems(pdf, { pages: [page] })).items.flat()));
      await pause();
    }
  } catch (error) {
    throwIfCancelled(signal);
    const isLocked = error instanceof Error && error.name === "PasswordException";
    throw badInput(
      input,
      isLocked
        ? "the PDF needs a password. Save a copy without one."
        : `it cannot be read as a PDF (${messageOf(error)}).`,
    );
  }
  return pages;
}

export const read: Reader = async function* (reading) {
  const { input, log } = reading;
  const { pages, running } = withoutRunningLines(await readPages(reading));
  const empty = pages.flatMap((lines, index) => (lines.length === 0 ? [index + 1] : []));
  if (empty.length === pages.length)
    throw badInput(input, "the PDF has no text layer. If it is a scan, run text recognition (OCR) on it first.");
  for (const page of empty)
    log.problem(`${input.place}, page ${page}: it has no text, and may be a scan or a picture.`);
  if (running.length > 0)
    log.note(
      `${input.place}: running headers and footers are left out: ${running.map((text) => JSON.stringify(text)).join(", ")}.`,
    );
  yield* readWhole(reading, () => new DocumentBuilder({ name: input.name, ...joinPages(pages) }));
};
