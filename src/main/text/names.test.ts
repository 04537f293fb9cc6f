import { expect, test } from "vitest";
import { properNameOf, shortens } from "./names.ts";

test.each([
  ["Ms Prado", "Ines Prado", true],
  ["I. Prado", "Ines Prado", true],
  ["Ines", "Dr. Ines Prado", true],
  ["Bolt", "Bolt Inc.", true],
  ["WHO", "World Health Organization", true],
  ["U.N.", "the United Nations", true],
  ["Ana Prado", "Ines Prado", false],
  ["Mr Prado", "Ms Ines Prado", false],
  ["Peru", "Bank of Peru", false],
])("%s for %s: %s", (short, full, expected) => {
  expect(shortens(properNameOf(short)!, properNameOf(full)!)).toBe(expected);
});

test.each(["She", "the old bridge", "2019", "Peru in early May"])("%s is no name", (text) => {
  expect(properNameOf(text)).toBeUndefined();
});
