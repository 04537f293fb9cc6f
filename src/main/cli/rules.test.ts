import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shell } from "./test-shell.ts";

const linesOf = (out: string) =>
  out
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

test("rules are printed for a premise, the best first, and reported", async () => {
  const { tercet, cwd } = shell();
  const { out } = await tercet("rules --count 4 --threads 1 --report r.html", "[x] is a tributary of [y].\n");
  const [{ premise, rules }] = linesOf(out);
  expect(premise).toBe("[X] is a tributary of [Y]");
  const scores = rules.map(({ score }: { score: number }) => score);
  expect(scores).toHaveLength(4);
  expect(scores).toEqual(scores.toSorted((a: number, b: number) => b - a));
  expect(rules[0].flags).toEqual([]);
  expect(readFileSync(join(cwd, "r.html"), "utf8")).toContain(`<h2>${premise} ⇒ ${rules[0].hypothesis}</h2>`);
});

test("checking tells a rule from its converse, reads a spreadsheet's file, and takes the user's lists", async () => {
  const { tercet, cwd } = shell();
  writeFileSync(join(cwd, "lists.json"), '\uFEFF{"age": ["veteran"]}');
  const rows = [
    "\uFEFFPremise\tHypothesis",
    '"[X] is the capital of [Y]"\t[X] is in [Y]\t',
    "\t",
    "[X] is in [Y]\t[X] is the capital of [Y]",
    "Ada flew to Oslo\tAda is a veteran",
  ];
  const { out } = await tercet("rules check --lists lists.json --threads 1", rows.join("\r\n"));
  const [rule, converse, unrelated] = linesOf(out);
  expect(rule).toMatchObject({ premise: "[X] is the capital of [Y]", flags: [] });
  expect(rule.score).toBeGreaterThan(Math.max(0.8, converse.score));
  expect(unrelated).toMatchObject({ score: expect.closeTo(0, 1), flags: ["adds-age"] });
});

test.each([
  ["rules check", "a\tb\n[X] owns [Y]\n", "standard input, line 2: Expected a premise, a tab and a hypothesis."],
  ["rules check", "hypothesis\tpremise\n", "line 1: The premises must come first."],
  ["rules check", "\n", "there is no rule in it"],
  ["rules [A]", "", "only [X], [Y] and [Z] exist"],
  ["rules owns --report missing/r.html", "", "Cannot write missing/r.html"],
  ["rules audit --plan plan.json", "", "plan.json: wordings"],
])("%s refuses bad input", async (command, input, message) => {
  const { tercet, cwd } = shell();
  writeFileSync(join(cwd, "plan.json"), '{"wordings": []}');
  expect(await tercet(command, input)).toMatchObject({ code: 1, out: "", error: expect.stringContaining(message) });
});
