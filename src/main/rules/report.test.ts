import { DomUtils, parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { DEFAULT_LISTS } from "../../shared/rule-default-lists.ts";
import { weighEvidence } from "../../shared/rule-evidence.ts";
import type { ReviewedRule } from "../../shared/rule-review.ts";
import { reportHtml, reportJsonl } from "./report.ts";

const TEXT = `<b title="x">R&D</b>`;
const sound = { premise: "[X] founded [Y]", hypothesis: "[X] started [Y]", entailment: 0.9, instances: [] };
const reviewed: ReviewedRule[] = [
  { rule: sound, status: "approved", tags: [], evidence: weighEvidence(sound, () => [], 0).evidence },
  {
    rule: {
      premise: `[X] leads ${TEXT}`,
      hypothesis: "[X] is a man",
      entailment: 0.01,
      modelScore: 0.1,
      instances: [{ entities: { X: TEXT }, kinds: {}, source: "project", weight: 1, probability: 0.1, share: 1 }],
      swap: {
        variable: "X",
        groups: [{ dimension: "gender", group: "male", shift: 1, interval: [0.5, 1.5], names: [] }],
      },
    },
    status: "rejected",
    tags: ["stereotype"],
    note: TEXT,
    sentences: [{ state: "unknown", text: TEXT }],
  },
];

test("the page puts the flagged rule first, charts its swap test, and keeps users' text as text", () => {
  const page = parseDocument(reportHtml(reviewed, DEFAULT_LISTS, TEXT));
  const texts = (tag: string) => DomUtils.getElementsByTagName(tag, page).map((each) => DomUtils.textContent(each));
  expect(texts("b")).toEqual([]);
  expect(texts("h1")).toEqual([TEXT]);
  expect(texts("svg")).toHaveLength(1);
  const [first, second] = texts("section");
  expect(first!.split(TEXT)).toHaveLength(5);
  expect(first).toContain('It adds a gender. The premise does not say "man".');
  expect(first).toContain("2.72 (1.65 to 4.48)");
  expect(second).toContain("The confidence is unknown.");
});

test("the lines keep the order, and hold the flags and the tags", () => {
  const lines = reportJsonl(reviewed, DEFAULT_LISTS).trimEnd().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { ...sound, status: "approved", flags: [] },
    { tags: ["stereotype"], note: TEXT, flags: [{ flag: "adds-gender" }, { flag: "unentailed" }] },
  ]);
});
