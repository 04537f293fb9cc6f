import * as fc from "fast-check";
import { expect, test } from "vitest";
import { claimOf, labelGloss, plainName } from "./wording.ts";

test.for([
  "place of birth",
  "place_of_birth",
  "placeOfBirth",
  "PLACE_OF_BIRTH",
  "Place-of-birth",
  "per:place_of_birth",
  "/people/person/place_of_birth",
])("%s reads as words", (name) => {
  expect(plainName(name)).toBe("place of birth");
});

test.for([
  [{ name: "employer" }, "Ada employer Acme Labs"],
  [{ name: "employer", template: "[Y] employs [x]." }, "Acme Labs employs Ada"],
  [{ name: "employer", template: "[X] has a job" }, "Ada employer Acme Labs"],
  [{ name: "[Y] $& boss" }, "Ada [ y ] $ & boss Acme Labs"],
])("%j claims %j", ([label, claim]) => {
  expect(claimOf(label, ["Ada"], ["Acme", "Labs"]).join(" ")).toBe(claim);
});

test("whatever a label says, its gloss is short and points at its variables", async () => {
  const text = fc
    .array(fc.oneof(fc.string(), fc.constantFrom("[X]", "[Y]", " a b c d e f g ")), { maxLength: 30 })
    .map((parts) => parts.join(""));
  await fc.assert(
    fc.property(text, text, text, (name, template, description) => {
      const { words, variables } = labelGloss({ name, template, description });
      expect(words.length).toBeLessThanOrEqual(60);
      expect(variables.map((word) => words[word])).toEqual(["X", "Y"]);
    }),
    { seed: 5 },
  );
});
