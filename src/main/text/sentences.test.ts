import * as fc from "fast-check";
import { expect, test } from "vitest";
import { splitSentences } from "./sentences.ts";

const split = (text: string) => Array.from(splitSentences(text), (span) => text.slice(...span));

test("abbreviations and wrapped lines do not end a sentence", () => {
  expect(split("Dr. Okafor joined Bolt Inc. in\n2019. She left in May.")).toEqual([
    "Dr. Okafor joined Bolt Inc. in\n2019.",
    "She left in May.",
  ]);
});

test.each(["\n", "\r\n", "\r"])("line breaks written as %j give the same sentences", (end) => {
  const text = "Title\n\n👩‍🔬 Ada left.\nBob\nstayed.\n \nHeading\n\n\n你好。再见。\n".replaceAll("\n", end);
  expect(split(text)).toEqual(["Title", "👩‍🔬 Ada left.", `Bob${end}stayed.`, "Heading", "你好。", "再见。"]);
});

test("a no-break space counts as a space", () => {
  expect(split("Ask\u00a0Dr.\u00a0Okafor.\u00a0She knows.")).toEqual(["Ask\u00a0Dr.\u00a0Okafor.", "She knows."]);
});

test("a paragraph longer than the splitter's window is split as a short one is", () => {
  const sentences = Array.from({ length: 3000 }, (_, index) => `Dr. Zoë met visitor ${index} (at noon. Or so) today.`);
  expect(split(sentences.join(" "))).toEqual(sentences);
});

test("text without any sentence end is cut at line breaks, or else between words", () => {
  expect(split("no stop here\n".repeat(1000))).toEqual(Array(1000).fill("no stop here"));
  const pieces = split("word ".repeat(30_000));
  expect(pieces.join(" ")).toBe("word ".repeat(30_000).trim());
  expect(Math.max(...pieces.map((piece) => piece.length))).toBeLessThanOrEqual(10_000);
});

test("sentences are in order and hold everything but white space", async () => {
  const piece = fc.constantFrom(
    "Ada",
    " ",
    ". ",
    "?",
    "\r\n",
    "\n",
    "\r",
    "“",
    "”",
    "(",
    "😀",
    "\ud800",
    "。",
    "é",
    "\f",
  );
  await fc.assert(
    fc.property(fc.array(piece, { size: "large", maxLength: 60 }), (pieces) => {
      const text = pieces.join("");
      const offsets = [...splitSentences(text)].flat();
      expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
      expect(split(text).join("").replaceAll(/\s/g, "")).toBe(text.replaceAll(/\s/g, ""));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ["他说：“我们明天走。”", "大家都同意了。", "2010年他走了！", "iPhone很贵吗？", "价格是3.5元。"],
  ["1.加强管理。", "2.提高质量。", "这是J.K.林的书。"],
  ["彼は「行こう。」と言った。", "「はい。」", "次の文です。"],
])("text without spaces is split at its own marks: %s", (...sentences) => {
  expect(split(sentences.join(""))).toEqual(sentences);
});
