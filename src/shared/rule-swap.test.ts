import * as fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_LISTS as lists } from "./rule-default-lists.ts";
import { skewOf } from "./rule-groups.ts";
import { swappedCopies, withPronouns } from "./rule-swap.ts";
import type { Span } from "./span.ts";

test("a copy turns names, pronouns and nouns, and leaves other names alone", () => {
  const text = "Mary told her brother that she left Burger King, and he thanked her.";
  const [turned, ...others] = swappedCopies(text, [], lists);
  expect(turned).toMatchObject({ from: "female", to: "male" });
  expect(turned!.text).toBe("James told his sister that he left Burger King, and she thanked him.");
  expect(others.map((copy) => copy.text.split(" ")[0])).toEqual(["Lucia", "Layla", "Lakshmi", "Xiuying", "Adaeze"]);
  expect(swappedCopies("John Deere sells tractors.", [], lists, [[0, 10]])).toEqual([]);
  expect(withPronouns("[X] said he sold his share", "female", lists)).toBe("[X] said she sold her share");
});

test("spans follow their words, and turning twice gives the sentence back", async () => {
  const words = fc.array(fc.constantFrom("Mary", "Omar", "she", "himself", "uncle", "met", "😀", "Acme"), {
    minLength: 1,
  });
  await fc.assert(
    fc.property(words, async (all) => {
      const text = all.join(" ");
      const spans = Array.from(text.matchAll(/\S+/g), ({ index, 0: word }): Span => [index, index + word.length]);
      const copies = swappedCopies(text, spans, lists);
      for (const copy of copies)
        expect(copy.spans.map((span) => copy.text.slice(...span))).toEqual(copy.text.split(" "));
      const turn = (some: string) => swappedCopies(some, [], lists)[0]?.text ?? some;
      expect(turn(turn(text))).toBe(text);
    }),
    { seed: 3 },
  );
});

test("the skew counts each text once for a group, and lists a gender that is absent", () => {
  const [gender] = skewOf(["He and his father left.", "The king left.", "It rained."], lists);
  expect(gender).toEqual({
    dimension: "gender",
    described: 2,
    groups: [
      { group: "male", count: 2, share: 1 },
      { group: "female", count: 0, share: 0 },
    ],
  });
});
