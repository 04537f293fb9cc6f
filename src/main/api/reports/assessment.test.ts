import * as fc from "fast-check";
import { expect, test } from "vitest";
import { confusionOf } from "../../../shared/assessment.ts";
import type { LabelledExtraction, LabelledSpans } from "../../../shared/labelled.ts";
import { labelledTally } from "../../training/tally.ts";
import { at } from "../test-core.ts";
import { assessLabelled } from "./assessment.ts";
import { wilson } from "../../../shared/interval.ts";
import { measureOf } from "./measure.ts";

const TEXT = "Ada Byron married Omar and joined Acme in Lima.";
const LABELS = [{ name: "employer" }, { name: "spouse", symmetric: true }, { name: "based in" }];

function spans(words: string): LabelledSpans {
  const [head, label, tail] = words.split("|");
  return { head: at(TEXT, head!)[0], label: label!, tail: at(TEXT, tail!)[0] };
}

function found(triplet: LabelledSpans, confidence = 0.9, chosen = true): LabelledExtraction {
  return { ...triplet, confidence, chosen, edge: { visits: 1, prior: 1, value: 1 } };
}

function assess(
  accepted: LabelledSpans[],
  explored: LabelledExtraction[],
  complete = true,
  rejected: LabelledSpans[] = [],
) {
  const sentence = { text: TEXT, group: "", key: "k", start: 100, complete, accepted, rejected, mentions: [] };
  return assessLabelled([sentence], [explored], LABELS);
}

test.each([
  ["Ada Byron|employer|Acme", "Ada Byron|employer|Acme", ["right"]],
  ["Ada Byron|spouse|Omar", "Omar|spouse|Ada Byron", ["right"]],
  ["Ada Byron|employer|Acme", "Acme|employer|Ada Byron", ["direction"]],
  ["Ada Byron|employer|Acme", "Byron|employer|Acme", ["bounds"]],
  ["Ada Byron|employer|Acme", "Ada Byron|based in|Acme", ["label"]],
  ["Ada Byron|employer|Acme", "Omar|employer|Acme", ["missed", "extra"]],
])("%s found as %s is %j", (accepted, predicted, kinds) => {
  expect(assess([spans(accepted)], [found(spans(predicted))]).findings.map(({ kind }) => kind)).toEqual(kinds);
});

test("a wrong label counts against both labels, and its cell leads to the words in the document", () => {
  const { labels, scores, findings } = assess(
    [spans("Ada Byron|employer|Acme"), spans("Acme|based in|Lima")],
    [
      found(spans("Ada Byron|based in|Acme")),
      found(spans("Acme|based in|Lima")),
      found(spans("Ada Byron|employer|Acme"), 0.2, false),
    ],
  );
  expect(scores).toEqual({ precision: 0.5, recall: 0.5, f1: 0.5 });
  expect(labels).toMatchObject([
    { label: "employer", accepted: 1, found: 0, scores: { recall: 0 } },
    { label: "spouse", accepted: 0, found: 0 },
    { label: "based in", accepted: 1, found: 2, scores: { precision: 0.5, recall: 1 } },
  ]);
  expect(confusionOf(findings).find(({ kind }) => kind === "label")).toMatchObject({
    accepted: "employer",
    found: "based in",
    findings: [
      { sentence: "k", doubt: expect.closeTo(0.7), found: { head: { text: "Ada Byron", spans: [[100, 109]] } } },
    ],
  });
});

test("in an unreviewed sentence only a rejected triplet is extra", () => {
  const [refused, unseen] = [spans("Omar|employer|Acme"), spans("Acme|based in|Lima")];
  expect(assess([], [found(refused), found(unseen)], false, [refused]).findings).toMatchObject([
    { kind: "extra", found: { label: "employer" } },
  ]);
});

test("the screen's counts are those by which versions are promoted", async () => {
  const end = fc.constantFrom("Ada Byron", "Byron", "Omar", "Acme");
  const triplet = fc.tuple(end, fc.constantFrom("employer", "spouse"), end).filter(([head, , tail]) => head !== tail);
  const selector = ([head, label, tail]: string[]) =>
    (label === "spouse" ? [head!, tail!].sort() : [head, label, tail]).join();
  const triplets = fc.uniqueArray(triplet, { selector }).map((all) => all.map((parts) => spans(parts.join("|"))));
  await fc.assert(
    fc.property(triplets, triplets, (accepted, predicted) => {
      const tally = labelledTally({ labels: LABELS, types: [] }, accepted, predicted);
      expect(
        assess(
          accepted,
          predicted.map((each) => found(each)),
        ),
      ).toMatchObject(measureOf([tally]));
    }),
    { seed: 1 },
  );
});

test("intervals are Wilson's, and stay wide for a few perfect answers", () => {
  expect(wilson(81, 263)).toEqual([expect.closeTo(0.2553, 3), expect.closeTo(0.3662, 3)]);
  expect(wilson(0, 0)).toEqual([0, 1]);
  const { scores, intervals } = measureOf([{ matched: 3, predicted: 3, gold: 3 }]);
  expect([scores.f1, intervals.recall[0], intervals.f1[0]]).toEqual([
    1,
    expect.closeTo(0.4385, 3),
    expect.closeTo(0.6096, 3),
  ]);
});
