import { PDFDocument } from "pdf-lib";
import { expect, test } from "vitest";
import { pageAt } from "../../../shared/document.ts";
import { readFiles } from "../test-formats.ts";
import { docxOf } from "../test-office.ts";

/** Each page has lines with their height. */
async function pdfOf(...pages: [text: string, y: number][][]) {
  const pdf = await PDFDocument.create();
  for (const lines of pages) {
    const page = pdf.addPage([600, 800]);
    for (const [text, y] of lines) page.drawText(text, { x: 50, y, size: 10 });
  }
  return pdf.save();
}

test.each([
  [
    "a.html",
    "<title>T</title><nav>Home</nav><h1>News</h1><script>a<b</script><p>Ada &amp;\n <b>Bo</b> left<li>An item<p hidden>No</p>",
  ],
  ["a.MD", "---\ntitle: T\n---\n# News\nAda &\n[**Bo**](http://localhost/x) left\n\n- An item\n\n![No](a.png)"],
  ["a.docx", docxOf(["News"], ["Ada &amp; B", "o left"], ["An item"])],
])("%s gives its words, and a block ends a sentence", async (name, content) => {
  const { documents } = await readFiles({ [name]: content });
  expect(documents[0]!.sentences.map(({ text }) => text)).toEqual(["News", "Ada & Bo left", "An item"]);
});

test("a PDF keeps its page numbers, loses running lines and line-end hyphens, and names its empty pages", async () => {
  const framed = (page: number, ...lines: string[]): [string, number][] => [
    [`Harbour report, sheet ${page}`, 770],
    ...lines.map((text, index): [string, number] => [text, 700 - 12 * index]),
    [String(page), 30],
  ];
  const pdf = await pdfOf(
    framed(1, "The well-known ferry com-", "pany left. It was a well-", "known loss for the"),
    framed(2, "whole town. Dock 2 closed."),
    [],
    framed(4, "Dock 4 closed."),
  );
  const { documents, problems, notes } = await readFiles({ "a.pdf": pdf });
  const { header, sentences } = documents[0]!;
  expect(sentences.map(({ text, start }) => [pageAt(header, start), text])).toEqual([
    [1, "The well-known ferry company left."],
    [1, "It was a well-known loss for the whole town."],
    [2, "Dock 2 closed."],
    [4, "Dock 4 closed."],
  ]);
  expect([problems, notes]).toEqual([
    [expect.stringContaining("a.pdf, page 3: it has no text")],
    [expect.stringContaining("Harbour report")],
  ]);
});

test.each([
  ["a.pdf", await pdfOf([]), "a.pdf: the PDF has no text layer"],
  ["a.pdf", "Hello", "a.pdf: it cannot be read as a PDF"],
  ["a.docx", "Hello", "a.docx: it is no Word document"],
  ["a.xlsx", docxOf(["Hi"]), "a.xlsx: it cannot be read as a workbook"],
])("%s is refused with its cause: %#", async (name, content, message) => {
  await expect(readFiles({ [name]: content })).rejects.toThrow(message);
});
