import { globSync, readFileSync } from "node:fs";
import type { Command } from "commander";
import { expect, test } from "vitest";
import { createProgram } from "../src/main/cli/program.ts";

const program = createProgram();

/** The words after "tercet" in every piece of code in the manual. A table writes "a|b" as "a\|b". */
const USES = ["README.md", ...globSync("docs/*.md")].flatMap((page) =>
  Array.from(readFileSync(page, "utf8").matchAll(/(?:`|^|\| )tercet ([^`\n#]*)/gm), ([, rest]) => ({
    page,
    words: rest!.replaceAll(/[[\]\\]/g, "").split(" "),
  })),
);

/** The commands that some words name, with their parents. */
function named(parent: Command, [word = "", ...rest]: string[]): Command[] {
  const children = parent.commands.filter((command) => word.split("|").includes(command.name()));
  // The default command of `tercet rules` needs no name.
  if (children.length === 0) return parent.commands.filter((command) => command.name() === "propose");
  return children.flatMap((child) => [child, ...named(child, rest)]);
}

test("every command and option that the manual names exists", () => {
  const unknown = USES.flatMap(({ page, words }) => {
    const commands = named(program, words);
    const flags = [program, ...commands].flatMap(({ options }) => options.map(({ long }) => long));
    const options = words.filter((word) => word.startsWith("--") && ![...flags, "--help"].includes(word));
    const isCommand = commands.length > 0 || words[0]!.startsWith("--");
    return [...(isCommand ? [] : [words[0]]), ...options].map((word) => `${page}: ${word}`);
  });
  expect(unknown).toEqual([]);
});

test("the manual names every command", () => {
  const all = (parent: Command): Command[] => parent.commands.flatMap((child) => [child, ...all(child)]);
  const used = new Set(USES.flatMap(({ words }) => named(program, words)));
  const unnamed = all(program).filter((command) => !used.has(command));
  expect(unnamed.map((command) => `${command.parent!.name()} ${command.name()}`)).toEqual([]);
});
