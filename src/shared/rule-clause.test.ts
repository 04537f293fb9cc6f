import * as fc from "fast-check";
import { expect, test } from "vitest";
import { clausesOf, isReversed, parsePremise, parseRule, partsOf } from "./rule-clause.ts";

test("a premise is tidied, and a bare phrase gets its variables", () => {
  expect(parsePremise("  [x]\tis the  founder of [ y ] . ")).toBe("[X] is the founder of [Y]");
  expect(parsePremise("works for")).toBe("[X] works for [Y]");
  expect(parsePremise("[X] lives in the U.S.")).toBe("[X] lives in the U.S.");
});

test.each([
  ["[X] [Y]", "[X] owns [Y]", "has no words"],
  ["[A] owns [B]", "[X] has [Y]", "only [X], [Y] and [Z] exist"],
  ["[X] owns [Y]", "[X] sells [Z]", "has [Z], which the premise lacks"],
  ["[X] owns [Y]", "somebody is rich", "needs a variable"],
  ["[X] owns [Y]", "[x] OWNS [y].", "only repeats the premise"],
  ["[X] owns [Y]", "[X] has ".repeat(60), "longer than 400"],
])("%s ⇒ %s is refused", (premise, hypothesis, cause) => {
  expect(() => parseRule({ premise, hypothesis })).toThrow(cause);
});

test("an 'and' parts clauses only where each has variables of its own", () => {
  expect(clausesOf("[X] works for [Y], and [Y] is in [Z]")).toEqual(["[X] works for [Y]", "[Y] is in [Z]"]);
  for (const whole of ["[X] wrote and directed [Y]", "[X] and [Y] are siblings"])
    expect(clausesOf(whole)).toEqual([whole]);
});

test("a hypothesis is reversed against its premise's order", () => {
  expect(isReversed({ premise: "[X] owns [Y]", hypothesis: "[Y] belongs to [X]" })).toBe(true);
  expect(isReversed({ premise: "[Y] owns [X]", hypothesis: "[Y] has [X]" })).toBe(false);
});

test("a phrase's parts make it up again", async () => {
  const phrases = fc.array(fc.constantFrom("[X]", "[Y]", "[", "]", "X", " is ", "$&")).map((parts) => parts.join(""));
  await fc.assert(
    fc.property(phrases, async (phrase) => {
      expect(
        partsOf(phrase)
          .map((part) => (typeof part === "string" ? part : `[${part.variable}]`))
          .join(""),
      ).toBe(phrase);
    }),
    { seed: 1 },
  );
});
