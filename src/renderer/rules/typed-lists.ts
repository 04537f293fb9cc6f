// Lists as people type them into a field.
import type { ZodError } from "zod";

function pieces(text: string, separator: RegExp): string[] {
  return text
    .split(separator)
    .map((piece) => piece.trim())
    .filter(Boolean);
}

export const linesOf = (text: string): string[] => pieces(text, /\n/);
export const wordsIn = (text: string): string[] => pieces(text, /[\n,;]/);

/** What is wrong with one list, and where. */
export function faultIn({ issues }: ZodError, list: string): string {
  const { path, message } = issues.find((issue) => issue.path[0] === list) ?? issues[0]!;
  return typeof path[1] === "number" ? `Entry ${path[1] + 1}: ${message}` : message;
}
