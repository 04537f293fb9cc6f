import { expect, test } from "vitest";
import { blobInput } from "./input.ts";
import { readLabelList } from "./label-list.ts";

const read = (text: string) => readLabelList(blobInput("labels.txt", new Blob([text])));

const LABELS = [{ name: "employer", template: "[X] works for [Y]" }, { name: "place of birth" }];

test.each([
  ["tabs", "employer\t[X] works for [Y]\nplace of birth\n"],
  ["a byte order mark, CRLF and empty rows", "\uFEFFemployer\t[X] works for [Y]\r\n\r\n\t\r\nplace of birth\t\r\n"],
  ["commas", "employer, [X] works for [Y]\nplace of birth"],
  ["semicolons and quotes", '"employer";"[X] works for [Y]"\n"place of birth";""\n;\n'],
  ["a title and a heading", "Our labels\n\nLABEL\tTemplate\nemployer\t[X] works for [Y]\nplace of birth"],
  ["columns in another order", "template,name\n[X] works for [Y],employer\n,place of birth"],
  ["small variables and spaces", "  employer \t [x] works for [y] \nplace of birth "],
  ["a comment, a fence and no-break spaces", "```\n# Ours\nemployer\t[X] works for [Y]\nplace\u00A0of birth\n```"],
  ["a label listed twice", "employer\t[X] works for [Y]\nplace of birth\nemployer"],
])("a list with %s is read", async (_, text) => {
  expect(await read(text)).toEqual(LABELS);
});

test("a name or a template may hold a comma, and a heading may add descriptions", async () => {
  expect(await read('"born in, or near"\nname')).toEqual([{ name: "born in, or near" }, { name: "name" }]);
  expect(await read("birthplace, [X], born in [Y]")).toEqual([{ name: "birthplace", template: "[X], born in [Y]" }]);
  expect(await read("label;description\ncauses;Leads to, or worsens")).toEqual([
    { name: "causes", description: "Leads to, or worsens" },
  ]);
});

test.each([
  ["\n\n", "labels.txt lists no label."],
  ["causes\nemployer, spouse", "labels.txt, line 2: this may be one label or several."],
  ["employer\t[X] works", "line 1: a template needs both [X] and [Y]"],
  ["employer\t[X] works for [Y]\tSalaried", "line 1: expected a name and a template."],
  ["employer [X] works for [Y]", "line 1: expected a label's name first"],
  ["a\t[X] to [Y]\na\t[Y] to [X]", 'line 2: "a" is listed twice'],
  ['["employer", "spouse"]', "line 1: this looks like JSON."],
  [Array.from({ length: 1001 }, (_, index) => `label ${index}`).join("\n"), "at most 1,000 labels"],
])("faulty list %# is refused with its cause", async (text, cause) => {
  await expect(read(text)).rejects.toThrow(cause);
});
