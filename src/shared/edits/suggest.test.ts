import { expect, test } from "vitest";
import type { LabelledExtraction } from "../labelled.ts";
import type { Sentence } from "../sentence.ts";
import type { Action } from "./action.ts";
import { applyAction } from "./apply.ts";
import { withOfferedMentions, withSuggestions } from "./suggest.ts";

const BLANK: Sentence = { document: "d", start: 10, text: "Ada Byron met Omar.", gap: "", triplets: [], mentions: [] };
const labels = [{ name: "knows", symmetric: true }, { name: "employer" }, { name: "teacher" }];

function found(label: string, rest: Partial<LabelledExtraction> = {}): LabelledExtraction {
  return {
    head: [4, 9],
    tail: [14, 18],
    label,
    confidence: 0.9,
    chosen: true,
    edge: { visits: 1, prior: 1, value: 1 },
    ...rest,
  };
}

const REVERSED = { head: [14, 18], tail: [4, 9] } as const;
const TYPED = { headType: "person", tailType: "person" };

let ids = 0;
const newId = () => String(ids++);
const suggest = (sentence: Sentence, ...explored: LabelledExtraction[]) =>
  withSuggestions(sentence, explored, { version: "v1", stamp: "v1+", labels, newId });

function apply(sentence: Sentence, action: (triplet: string) => Action): Sentence {
  const editor = {
    signature: { annotator: "", time: "" },
    schema: { labels, types: [], attributes: [], guidelines: "" },
    newId,
  };
  return applyAction([sentence], sentence, action(sentence.triplets[0]!.id), editor).passage[0]!;
}

const triplets = (sentence: Sentence) =>
  sentence.triplets.map(({ status, head, label }) => `${status} ${head.text} ${label}`);
const mentions = (sentence: Sentence) => sentence.mentions.map(({ status, text, type }) => `${status} ${text} ${type}`);

test("one pair can have two labels, and a suggestion that is made again keeps its id", () => {
  const first = suggest(BLANK, found("employer"), found("teacher"));
  expect(triplets(first)).toEqual(["suggested Byron employer", "suggested Byron teacher"]);
  expect(suggest(first, found("teacher")).triplets.map(({ id }) => id)).toEqual([first.triplets[1]!.id]);
});

test("a rejected label does not come back, nor the reverse of a symmetric one", () => {
  const rejected = (label: string) => apply(suggest(BLANK, found(label)), (triplet) => ({ kind: "reject", triplet }));
  expect(triplets(suggest(rejected("knows"), found("knows", REVERSED)))).toEqual(["rejected Byron knows"]);
  expect(triplets(suggest(rejected("employer"), found("employer"), found("employer", REVERSED)))).toEqual([
    "rejected Byron employer",
    "suggested Omar employer",
  ]);
});

test("a label that was replaced does not come back", () => {
  const relabelled = apply(suggest(BLANK, found("employer")), (triplet) => ({
    kind: "relabel",
    triplet,
    label: "teacher",
  }));
  expect(triplets(suggest(relabelled, found("employer"), found("knows")))).toEqual([
    "accepted Byron teacher",
    "suggested Byron knows",
  ]);
});

test("suggested types are accepted with their triplet, follow its bounds, and go when it goes", () => {
  const typed = suggest(BLANK, found("employer", TYPED));
  expect(mentions(typed)).toEqual(["suggested Byron person", "suggested Omar person"]);
  expect(mentions(suggest(typed))).toEqual([]);
  expect(mentions(apply(typed, (id) => ({ kind: "review", accept: [], reject: [id] })))).toEqual([]);

  const widened = apply(typed, (triplet) => ({ kind: "revise", triplet, head: [[10, 19]] }));
  const renewed = suggest(widened, found("teacher", { head: [0, 9], headType: "place", tailType: "place" }));
  expect(mentions(renewed)).toEqual(["accepted Omar person", "accepted Ada Byron person"]);
});

test("the mentions of passed-over triplets are offered until the review, which keeps those that were used", () => {
  const explored = [found("employer"), found("teacher", { head: [0, 9] }), found("teacher", { head: [0, 3] })];
  const offered = withOfferedMentions(suggest(BLANK, explored[0]!), explored);
  expect(offered.mentions.map(({ text }) => text)).toEqual(["Ada Byron", "Ada"]);
  const added = apply(offered, () => ({
    kind: "add",
    head: [[10, 13]],
    relation: null,
    tail: [[24, 28]],
    label: "knows",
  }));
  expect(apply(added, () => ({ kind: "review", accept: [], reject: [] })).mentions).toMatchObject([
    { text: "Ada", status: "accepted" },
  ]);
});
