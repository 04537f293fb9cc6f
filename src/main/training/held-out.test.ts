import { expect, test } from "vitest";
import { seededRandom } from "../nn/random.ts";
import { lessonsOf } from "./corrections.ts";
import { chooseHoldOut, splitBy } from "./held-out.ts";
import { isWorse } from "./tally.ts";

const sentence = (text, group) => ({ text, group, complete: true, accepted: [], rejected: [] });
const corpus = (count, groups) =>
  Array.from({ length: count }, (_, at) => sentence(`Sentence ${at}.`, `d${at % groups}`));

test("a fifth is held out: by document, by sentence when documents are few, and not at all when sentences are", () => {
  expect([corpus(500, 100), corpus(500, 3), corpus(60, 60)].map(chooseHoldOut)).toEqual([
    "group",
    "sentence",
    "nothing",
  ]);
  expect(splitBy("sentence", corpus(2000, 1)).heldOut.length / 2000).toBeCloseTo(0.2, 1);
  const { training, heldOut } = splitBy("group", corpus(500, 100));
  expect(new Set(training.map(({ group }) => group)).isDisjointFrom(new Set(heldOut.map(({ group }) => group)))).toBe(
    true,
  );
});

test("held-out sentences stay held out as the project grows, and their copies are not trained on", () => {
  const early = splitBy("group", corpus(200, 100)).heldOut;
  const copies = early.map(({ text }, at) => sentence(` ${text.toUpperCase()}`, `copy${at}`));
  const { training, heldOut } = splitBy("group", [...corpus(500, 100), ...copies]);
  expect(heldOut).toEqual(expect.arrayContaining(early));
  expect(training.filter((each) => copies.includes(each))).toEqual([]);
});

test("a steady loss is worse, and an even exchange is not", () => {
  const tallies = (matched) => Array.from({ length: 40 }, (_, at) => ({ matched: matched(at), predicted: 2, gold: 2 }));
  const before = tallies(() => 1);
  expect(
    isWorse(
      before,
      tallies((at) => (at % 2 ? 1 : 0.5)),
      seededRandom(1),
    ),
  ).toBe(true);
  expect(
    isWorse(
      before,
      tallies((at) => (at % 2 ? 1.5 : 0.4)),
      seededRandom(1),
    ),
  ).toBe(false);
  expect(isWorse(before, before, seededRandom(1))).toBe(false);
});

test("a triplet that no action can express is masked, so its sentence is not a negative", () => {
  const reviewed = (tail) =>
    lessonsOf({
      ...sentence("Ada leads Acme-owned Bolt.", "d"),
      accepted: [{ head: [0, 3], relation: [4, 9], tail }],
    })[0];
  expect(reviewed([21, 25]).triplets).toHaveLength(1);
  expect(reviewed([21, 25]).guesses).toBeUndefined();
  expect(reviewed([10, 14])).toMatchObject({ triplets: [], guesses: [] });
});
