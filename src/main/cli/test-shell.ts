// For tests: the real command line, in a process of its own.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { DocumentRecord } from "../formats/jsonl-record.ts";
import { testFolder } from "../project/test-folder.ts";

type Run = (command: string, input?: string) => Promise<{ out: string; error: string; code: number }>;

export const CLI = join(import.meta.dirname, "index.ts");

export function start(cwd: string, args: string[], program = [process.execPath, CLI]): ChildProcessWithoutNullStreams {
  const child = spawn(program[0]!, [...program.slice(1), ...args], { cwd });
  onTestFinished(() => void child.kill());
  // A command may end without reading all its input.
  child.stdin.on("error", () => {});
  return child;
}

/** Gives a function that runs a command in a folder of the test's own. */
export function shell(cwd = testFolder(), program?: string[]): { tercet: Run; cwd: string } {
  async function tercet(command: string, input = ""): ReturnType<Run> {
    const child = start(cwd, command.split(" "), program);
    child.stdin.end(input);
    const [out, error, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return { out, error, code: code as number };
  }
  return { tercet, cwd };
}

export const records = (out: string): DocumentRecord[] =>
  out
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line) as DocumentRecord);
export const jsonl = (...documents: DocumentRecord[]): string =>
  documents.map((document) => JSON.stringify(document)).join("\n");
