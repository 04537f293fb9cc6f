import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { Span } from "../../shared/span.ts";
import { segmentsOf } from "./segments.ts";

test("nested mentions are underlined in different lanes", () => {
  const segments = segmentsOf(
    { text: "Bank of Peru", start: 0 },
    { underlines: [{ spans: [[0, 12]] }, { spans: [[8, 12]] }] },
  );
  expect(segments.map(({ text, underlines }) => [text, underlines.map(({ lane }) => lane)])).toEqual([
    ["Bank of ", [0]],
    ["Peru", [0, 1]],
  ]);
});

test("a part inside another one shows", () => {
  const segments = segmentsOf(
    { text: "Bank of Peru", start: 0 },
    { parts: { head: { spans: [[0, 12]] }, tail: { spans: [[8, 12]] } } },
  );
  expect(segments.map(({ part }) => part)).toEqual(["head", "tail"]);
});

test("whatever the marks, the segments are the text, and the selected ones are the selection", async () => {
  const span = fc.tuple(fc.nat(40), fc.integer({ min: 1, max: 20 })).map(([at, length]): Span => [at, at + length]);
  await fc.assert(
    fc.property(fc.string({ minLength: 1 }), fc.nat(10), span, fc.array(span), (text, start, selected, spans) => {
      const segments = segmentsOf({ text, start }, { selected: [selected], parts: { head: { spans } } });
      const textOf = (some: typeof segments) => some.map((segment) => segment.text).join("");
      expect(textOf(segments)).toBe(text);
      const [from, to] = selected.map((offset) => Math.max(0, offset - start));
      expect(textOf(segments.filter(({ isSelected }) => isSelected))).toBe(text.slice(from, to));
    }),
    { seed: 1 },
  );
});
