import { expect, test } from "vitest";
import { seededRandom } from "../../nn/random.ts";
import { exampleLessons } from "./examples.ts";

const sentences = (label, count) =>
  Array.from({ length: count }, () => ({
    text: "Ada founded Acme.",
    group: "",
    complete: false,
    accepted: [{ head: [0, 3], tail: [12, 16], label }],
    rejected: [],
    mentions: [],
  }));

test("a label's examples give way to its own real triplets", () => {
  const examples = [...sentences("founder", 40), ...sentences("owner", 40)];
  const taken = (real) => {
    const lessons = exampleLessons(
      examples,
      sentences("founder", real),
      { maxMentions: 9, isSymmetric: () => false },
      seededRandom(1),
    );
    return ["founder", "owner"].map(
      (label) => lessons.filter(({ right }) => right.length === 1 && right[0].label === label).length,
    );
  };
  expect([0, 25, 475].map(taken)).toEqual([
    [40, 40],
    [20, 40],
    [2, 40],
  ]);
});

test("two examples of different labels are also taught as one sentence", () => {
  const examples = [...sentences("founder", 1), ...sentences("owner", 1)];
  const [, { piece, mentions, right }] = exampleLessons(
    examples,
    [],
    { maxMentions: 9, isSymmetric: () => false },
    seededRandom(1),
  );
  expect(right.map(({ label }) => label).toSorted()).toEqual(["founder", "owner"]);
  expect(mentions.map(({ span }) => piece.words.slice(...span).join(" "))).toEqual(["Ada", "Acme", "Ada", "Acme"]);
});
