import * as fc from "fast-check";
import { expect, test } from "vitest";
import { splitWords } from "../../shared/words.ts";
import { MAX_PIECE_WORDS, splitPieces, toOffsets, toWords } from "./pieces.ts";

test("raw and tokenised text give the same words", () => {
  const words = (text) => splitPieces(text)[0].words.join(" ");
  const expected = `Dr. Varga 's " open-air " firm ( Quill Inc. ) paid $ 4,250.50 in the U.S. , too .`;
  expect(words("Dr. Varga’s “open-air” firm (Quill Inc.) paid $4,250.50 in the U.S., too.")).toBe(expected);
  expect(words("Dr. Varga 's `` open-air '' firm -LRB- Quill Inc. -RRB- paid $ 4,250.50 in the U.S. , too .")).toBe(
    expected,
  );
});

test("words are in order, never empty, and never split a character", async () => {
  const property = fc.property(fc.string({ unit: "grapheme" }), (text) => {
    let reached = 0;
    for (const [start, end] of splitWords(text)) {
      expect([start >= reached, end > start, text.slice(start, end).isWellFormed()]).toEqual([true, true, true]);
      reached = end;
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 300 });
});

test("the cores of a sentence's pieces hold each word exactly once", async () => {
  const property = fc.property(fc.integer({ min: 1, max: 700 }), (length) => {
    const words = Array.from({ length }, (_, index) => `w${index}`);
    const pieces = splitPieces(words.join(" "));
    expect(pieces.flatMap((piece) => piece.words.slice(...piece.core))).toEqual(words);
    expect(Math.max(...pieces.map((piece) => piece.words.length))).toBeLessThanOrEqual(MAX_PIECE_WORDS);
  });
  await fc.assert(property, { seed: 8 });
});

test("offsets survive the way to words and back, unless they split a word", () => {
  const [piece] = splitPieces("👩‍🔬 Ada  Byron leads Acme-owned Bolt.");
  const triplet = { head: [6, 16], relation: [17, 22], tail: null };
  expect(toOffsets(piece, toWords(piece, triplet))).toEqual(triplet);
  expect(toWords(piece, { ...triplet, tail: [23, 27] })).toBeUndefined();
});
