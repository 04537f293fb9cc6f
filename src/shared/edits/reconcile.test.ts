import * as fc from "fast-check";
import { expect, test } from "vitest";
import { withSubmission } from "./reconcile.ts";

const EDITOR = { schema: { labels: [], types: [], attributes: [], guidelines: "" }, newId: () => crypto.randomUUID() };
const SENTENCE = { document: "d", start: 0, text: "a b", gap: "", triplets: [], mentions: [] };
const [HEAD, TAIL] = [
  { text: "a", spans: [[0, 1]] },
  { text: "b", spans: [[2, 3]] },
];

/** Triplet number n has the label n. Ids clash between annotators, as they do when both fix one suggestion. */
function submission(annotator: string, statuses: (string | null)[], more = {}) {
  const triplets = statuses
    .flatMap((status, label) =>
      status ? [{ head: HEAD, tail: TAIL, label: `${label}`, status, origin: "person" }] : [],
    )
    .map((one, index) => ({
      ...one,
      id: `${index}`,
      history: [{ annotator, time: annotator, action: "add" }],
      ...more,
    }));
  return { annotator, time: "", triplets };
}

const merged = (submissions: object[]) => submissions.reduce((all, one) => withSubmission(all, one, EDITOR), SENTENCE);

test("in any order, what all accept is accepted, what some accept is open, and a second merge changes nothing", async () => {
  const review = fc.array(fc.constantFrom("accepted", "accepted", "rejected", null), { minLength: 3, maxLength: 3 });
  const reviews = fc.array(fc.tuple(review, fc.nat()), { minLength: 1, maxLength: 4 });
  const property = fc.property(reviews, (given) => {
    const submissions = given.map(([statuses, order], index) => submission(`${order} ${index}`, statuses));
    const sentence = merged(submissions);
    const expected = [0, 1, 2].map((label) => {
      const votes = given.map(([statuses]) => statuses[label]);
      if (!votes.includes("accepted")) return votes.includes("rejected") ? "rejected" : undefined;
      return votes.every((vote) => vote === "accepted") ? "accepted" : "suggested";
    });
    expect([0, 1, 2].map((n) => sentence.triplets.find(({ label }) => label === `${n}`)?.status)).toEqual(expected);
    expect(new Set(sentence.triplets.map(({ id }) => id)).size).toBe(expected.filter(Boolean).length);
    expect(sentence.reviewed === undefined).toBe(expected.includes("suggested"));
    expect(new Set(sentence.submissions)).toEqual(new Set(submissions));
    for (const one of submissions) expect(withSubmission(sentence, one, EDITOR)).toBe(sentence);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("another attribute or entity type is a disagreement", () => {
  const negated = merged([
    submission("Ana", ["accepted"]),
    submission("Ben", ["accepted"], { attributes: { negated: true } }),
  ]);
  expect([negated.reviewed, negated.triplets.map(({ status }) => status)]).toEqual([
    undefined,
    ["suggested", "suggested"],
  ]);

  const typing = (name: string, type: string) => ({
    ...submission(name, []),
    mentions: [{ ...HEAD, type, status: "accepted" }],
  });
  expect(merged([typing("Ana", "person"), typing("Ben", "person")]).reviewed).toBeDefined();
  expect(merged([typing("Ana", "person"), typing("Ben", "place")]).reviewed).toBeUndefined();
});
