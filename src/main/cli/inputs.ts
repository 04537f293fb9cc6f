import { existsSync, globSync } from "node:fs";
import { fileInput, type Input } from "../formats/input.ts";

export const STANDARD_INPUT: Input = { name: "stdin", place: "standard input", size: 0, open: () => process.stdin };

/** Windows' shells leave a pattern such as `*.txt` to the program. One that matches nothing stays, to be reported. */
export function expanded(paths: readonly string[]): string[] {
  return paths.flatMap((path) => {
    const matches = /[*?]/.test(path) && !existsSync(path) ? globSync(path).toSorted() : [];
    return matches.length > 0 ? matches : [path];
  });
}

/** Checks every path before any is read. "-", or no path, stands for standard input. */
export async function inputsOf(paths: readonly string[]): Promise<Input[]> {
  const inputs = await Array.fromAsync(paths.length > 0 ? expanded(paths) : ["-"], (path) =>
    path === "-" ? STANDARD_INPUT : fileInput(path),
  );
  if (inputs.includes(STANDARD_INPUT) && process.stdin.isTTY) console.error("Type your text, then Ctrl+D to end it.");
  return inputs;
}
