import { expect, test } from "vitest";
import { labelLessonsOf } from "./corrections.ts";
import { labelFeeds } from "./lessons.ts";

const text = "Ada married Tom in Oslo.";
const [ada, tom, oslo] = [
  [0, 3],
  [12, 15],
  [19, 23],
];
const rows = { labels: ["spouse", "place"], types: ["person"] };
const SLOTS = 5;

function links(sentence, weight, unasked) {
  const rules = {
    silence: { mention: weight, label: weight, span: weight, rest: weight },
    maxMentions: 4,
    isSymmetric: (label) => label === "spouse",
  };
  const [lesson] = labelLessonsOf({ text, accepted: [], rejected: [], mentions: [], ...sentence }, rules);
  const { linkTargets, linkWeights } = labelFeeds([{ ...lesson, unasked }], rows, 8, SLOTS);
  return [...linkWeights.data.keys()]
    .filter((cell) => linkWeights.data[cell] > 0)
    .map(
      (cell) =>
        `${Math.floor(cell / 3 / SLOTS)} ${rows.labels[cell % 3]} ${Math.floor(cell / 3) % SLOTS}: ${linkTargets.data[cell]}`,
    );
}

const decided = {
  accepted: [{ head: ada, tail: tom, label: "spouse" }],
  rejected: [{ head: ada, tail: oslo, label: "place" }],
};

test("an unreviewed sentence teaches its decisions alone, and a symmetric label both ways", () => {
  expect(links(decided, 0)).toEqual(["0 spouse 1: 1", "0 place 2: 0", "1 spouse 0: 1"]);
});

test("a reviewed sentence denies every other triplet, except under a label that came later", () => {
  expect(links(decided, 1)).toHaveLength(2 * SLOTS * (SLOTS - 1));
  expect(links({}, 1, ["place"]).filter((link) => link.includes("place"))).toEqual([]);
});

test("a sentence with more mentions than slots is left out, since some of its triplets would count as wrong", () => {
  const accepted = [
    { head: ada, tail: tom, label: "spouse" },
    { head: ada, tail: oslo, label: "place" },
  ];
  const rules = { silence: { mention: 1, label: 1, span: 1, rest: 1 }, maxMentions: 2, isSymmetric: () => false };
  expect(labelLessonsOf({ text, accepted, rejected: [], mentions: [] }, rules)).toEqual([]);
});
