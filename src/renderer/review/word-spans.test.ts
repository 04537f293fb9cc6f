import { expect, test } from "vitest";
import { moveBoundary, moveSelection, selectedSpans, selectionOf, wordsBetween, wordsOf } from "./word-spans.ts";

// Ada 100-103, Byron 104-109, founded 110-117, Acme 118-122, the full stop 122-123.
const words = wordsOf({ text: "Ada Byron founded Acme.", start: 100 });

test("a boundary moves by one word", () => {
  expect(moveBoundary(words, [[100, 103]], "end", 1)).toEqual([[100, 109]]);
  expect(moveBoundary(words, [[100, 109]], "start", 1)).toEqual([[104, 109]]);
  expect(moveBoundary(words, [[118, 123]], "end", -1)).toEqual([[118, 122]]);
});

test("a boundary inside a word moves to that word's edge", () => {
  expect(moveBoundary(words, [[104, 106]], "end", 1)).toEqual([[104, 109]]);
});

test("a boundary neither leaves the sentence nor empties the phrase", () => {
  expect(moveBoundary(words, [[100, 103]], "start", -1)).toBeUndefined();
  expect(moveBoundary(words, [[104, 109]], "end", -1)).toBeUndefined();
});

test("shrinking a discontinuous phrase drops the piece that is used up", () => {
  expect(
    moveBoundary(
      words,
      [
        [100, 103],
        [118, 122],
      ],
      "end",
      -1,
    ),
  ).toEqual([[100, 103]]);
});

test("a selection extends, gives words back, and moves past its own end", () => {
  const byron = selectionOf(words, [[104, 109]]);
  const wider = moveSelection(words, byron, 1, true);
  expect(selectedSpans(wider)).toEqual([[104, 117]]);
  expect(selectedSpans(moveSelection(words, wider, -1, true))).toEqual([[104, 109]]);
  expect(selectedSpans(moveSelection(words, wider, -1, false))).toEqual([[100, 103]]);
});

test("spans that cut through words are selected exactly", () => {
  expect(
    selectedSpans(
      selectionOf(words, [
        [101, 102],
        [105, 112],
      ]),
    ),
  ).toEqual([
    [101, 102],
    [105, 112],
  ]);
});

test("the words between two phrases, in either order", () => {
  expect(wordsBetween(words, [[118, 122]], [[100, 103]])).toEqual([104, 117]);
  expect(wordsBetween(words, [[100, 103]], [[104, 109]])).toBeUndefined();
});
