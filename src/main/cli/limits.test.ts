import { existsSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { zipOf } from "../formats/test-office.ts";
import { CLI, shell } from "./test-shell.ts";

const numbered = (count: number, line: (number: number) => string) =>
  Array.from({ length: count }, (_, number) => line(number)).join("\n");

/** A small archive whose directory says that it unpacks to 2 GB. */
function bomb() {
  const zip = Buffer.from(zipOf({ "word/document.xml": "a".repeat(1000) }));
  zip.writeUInt32LE(2e9, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}

const pair = (label: string) =>
  JSON.stringify({ text: `A B ${label}`, triplets: [{ head: { spans: [[0, 1]] }, tail: { spans: [[2, 3]] }, label }] });

/** Content that is a number stands for an empty file of that size. */
const BEYOND: [name: string, content: () => string | Buffer | number, cause: RegExp, options?: string][] = [
  ["document.txt", () => "word ".repeat(10_000_001), /more than 50,000,000 characters/],
  ["sentence.txt", () => "word ".repeat(20_001), /line 1.*100,000 characters/, " --format lines"],
  ["large.pdf", () => 500_000_001, /larger than 500 MB/],
  ["bomb.docx", bomb, /unpacks to more than 500 MB/],
  ["nested.jsonl", () => `{"text":"A.","metadata":{"a":${"[".repeat(1e5)}${"]".repeat(1e5)}}}`, /line 1.*64 levels/],
  ["nested.md", () => numbered(3000, (level) => `${"  ".repeat(level)}- a`), /line 251.*nested too deeply/],
  ["labels.jsonl", () => numbered(10_001, (number) => pair(`label ${number}`)), /10,000/],
];

// The cap on time is the test's own.
test.each(BEYOND)(
  "%s is beyond a limit, and is refused within 256 MB",
  async (name, content, cause, options = "") => {
    const { tercet, cwd } = shell(undefined, [process.execPath, "--max-old-space-size=256", CLI]);
    const made = content();
    writeFileSync(join(cwd, name), typeof made === "number" ? "" : made);
    if (typeof made === "number") truncateSync(join(cwd, name), made);
    const { code, error } = await tercet(`import p ${name}${options}`);
    expect(error).toMatch(cause);
    expect([code, error.split("\n").length, existsSync(join(cwd, "p"))]).toEqual([1, 2, false]);
  },
  30_000,
);
