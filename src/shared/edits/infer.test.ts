import * as fc from "fast-check";
import { expect, test } from "vitest";
import { phraseAt } from "../phrase.ts";
import type { Sentence } from "../sentence.ts";
import type { Triplet } from "../triplet.ts";
import { isInferred, withInferred } from "./infer.ts";

const SOURCE = { text: "A B C D", start: 0 };
const LABELS = [{ name: "owns" }, { name: "runs", template: "[Y] is run by [X]" }, { name: "knows", symmetric: true }];

const end = fc.nat(3).map((word) => phraseAt(SOURCE, [[2 * word, 2 * word + 1]]));
const status = fc.constantFrom("accepted", "rejected", "suggested");
const sentences = fc
  .array(fc.record({ head: end, tail: end, status, label: fc.constantFrom(...LABELS.map(({ name }) => name)) }))
  .map((all): Sentence => {
    const triplets = all.map((each, index): Triplet => ({ ...each, id: `t${index}`, origin: "import" }));
    return { ...SOURCE, document: "d", gap: "", mentions: [], triplets };
  });
const clause = fc.constantFrom(
  "[X] owns [Y]",
  "[Y] owns [X]",
  "[X] is run by [Y]",
  "[X] knows [Y]",
  "[Y] has [X] in mind",
);
const ruleSets = fc
  .array(fc.record({ premise: clause, hypothesis: clause }), { maxLength: 4 })
  .map((all) => all.map((rule, index) => ({ ...rule, id: `r${index}` })));

test("inference settles at once, rests on accepted triplets, can be taken back, and never repeats a rejection", async () => {
  let made = 0;
  const infer = (sentence: Sentence, rules: Parameters<typeof withInferred>[1]) =>
    withInferred(sentence, rules, LABELS, () => `n${made++}`);
  await fc.assert(
    fc.property(sentences, ruleSets, (sentence, rules) => {
      const inferred = infer(sentence, rules);
      expect(infer(inferred, rules)).toBe(inferred);
      expect(infer(inferred, [])).toEqual(sentence);
      const accepted = sentence.triplets.filter((each) => each.status === "accepted").map(({ id }) => id);
      expect(accepted).toEqual(expect.arrayContaining(inferred.triplets.flatMap(({ rule }) => rule?.sources ?? [])));
      const triplets = inferred.triplets.map((each): Triplet =>
        isInferred(each) ? { ...each, status: "rejected" } : each,
      );
      expect(infer({ ...inferred, triplets }, rules).triplets).toEqual(triplets);
    }),
    { seed: 7, numRuns: 300 },
  );
  expect(made).toBeGreaterThan(100);
});
