import * as fc from "fast-check";
import { expect, test } from "vitest";
import { type Fact, weighEvidence } from "./rule-evidence.ts";

const facts = (text: string, status: Fact["status"] = "accepted"): Fact[] =>
  text.split(" ").map(([head, tail]) => ({ head: head!, tail, status }));

test("pairs are supported, refuted, presumed against or unknown, and each counts once", () => {
  const corpus: Record<string, Fact[]> = {
    "[X] founded [Y]": [...facts("a1 a1 b2 c3 d4"), ...facts("e5", "rejected")],
    "[X] leads [Y]": [...facts("a1 c9"), ...facts("b2", "rejected")],
  };
  const { evidence } = weighEvidence(
    { premise: "[X] founded [Y]", hypothesis: "[X] leads [Y]" },
    (clause) => corpus[clause]!,
    16,
  );
  expect(evidence).toMatchObject({ pairs: 4, supported: 1, refuted: 1, presumed: 1, unknown: 1, lift: 2 });
  expect(evidence.confidence).toEqual({
    value: 0.25,
    interval: [expect.closeTo(0.0456, 3), expect.closeTo(0.6994, 3)],
  });
  expect(evidence.knownConfidence!.value).toBeCloseTo(1 / 3);
});

test("silence gives no confidence, not a low one", () => {
  const factsOf = (clause: string) => (clause === "[X] founded [Y]" ? facts("a1 b2") : []);
  const { evidence } = weighEvidence({ premise: "[X] founded [Y]", hypothesis: "[X] leads [Y]" }, factsOf, 2);
  expect(evidence).toEqual({ pairs: 2, supported: 0, refuted: 0, presumed: 0, unknown: 2 });
});

test("a reversed rule over a chain of clauses counts as brute force does", async () => {
  const names = ["a", "b", "c", "d"];
  const name = fc.constantFrom(...names);
  const some = fc.array(fc.record({ head: name, tail: name, status: fc.constantFrom("accepted", "rejected") }));
  const rule = { premise: "[X] p [Y] and [Y] q [Z]", hypothesis: "[Z] r [X]" };
  await fc.assert(
    fc.property(fc.record({ p: some, q: some, r: some }), async (corpus) => {
      const has = (all: Fact[], head: string, tail?: string, status = "accepted") =>
        all.some((fact) => fact.head === head && (!tail || fact.tail === tail) && fact.status === status);
      const stateOf = (z: string, x: string) => {
        if (has(corpus.r, z, x)) return "supported";
        if (has(corpus.r, z, x, "rejected")) return "refuted";
        return has(corpus.r, z) ? "presumed" : "unknown";
      };
      const expected = names.flatMap((z) =>
        names
          .filter((x) => x !== z && names.some((y) => has(corpus.p, x, y) && has(corpus.q, y, z)))
          .map((x) => `${z} ${x} ${stateOf(z, x)}`),
      );
      const { pairs } = weighEvidence(rule, (clause) => corpus[clause.split(" ")[1] as "p"], 16);
      expect(pairs.map(({ head, tail, state }) => `${head} ${tail} ${state}`).sort()).toEqual(expected);
    }),
    { seed: 2, numRuns: 300 },
  );
});
