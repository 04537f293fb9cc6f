import { expect, test } from "vitest";
import { DEFAULT_LISTS } from "../../shared/rule-default-lists.ts";
import { gistOf, isWellFormed, openingKey, specificWords } from "./hypothesis-form.ts";

const premise = "[X] is the founder of [Y]";

test.each(["[X] founded [Y]", "[Y] was founded by [X]", "[Y]'s founder is [X]", "[X] is a leader", "[X] is in [Y]"])(
  "%s is well-formed",
  (hypothesis) => expect(isWellFormed({ premise, hypothesis })).toBe(true),
);

test.each([
  "[X] was a founder of [Y]",
  "[X] is the founder [Y]",
  "[X] is [Y]",
  "[X] [Y]",
  "[X] of [Y]",
  "[X] owns the [Y]",
  "[X]'s company [Y]",
  "[X] is the",
  "[X] provides",
])("%s is an echo or malformed", (hypothesis) => expect(isWellFormed({ premise, hypothesis })).toBe(false));

test("spellings of one rule share a gist, and another direction or voice has its own", () => {
  expect(gistOf("[X] founded [Y]")).toBe(gistOf(premise));
  const others = ["[X] founded [Y]", "[Y] founded [X]", "[X] was founded by [Y]", "[X] funded [Y]"];
  expect(new Set(others.map(gistOf)).size).toBe(4);
});

test("an opening that joins clauses or repeats itself is given up", () => {
  expect(openingKey(" was a member of")).toBe(openingKey(" is the member of"));
  expect([" runs and", " is not", " owns the owner"].map(openingKey)).toEqual([undefined, undefined, undefined]);
});

test("names and the instances' words are too specific, and the word for a group is not", () => {
  const isSpecific = specificWords(premise, ["Ford Motor Company", "Hormone", "the sun"], DEFAULT_LISTS);
  const words = ["Ford", "Paris", "hormone", "sun", "Mary", "company", "the", "American", "founder"];
  expect(words.filter(isSpecific)).toEqual(["Ford", "Paris", "hormone", "sun", "Mary"]);
});
