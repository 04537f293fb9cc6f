// Finds the line at which a JSON text goes wrong. V8's messages give a position for some faults only.
import { messageOf } from "../../shared/error.ts";
import { badLine, type Input } from "./input.ts";

/** True if the text is JSON, or could become JSON by going on. */
function isSoundSoFar(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch (error) {
    const message = messageOf(error);
    return message.startsWith("Unexpected end") || Number(/ at position (\d+)/.exec(message)?.[1]) >= text.length;
  }
}

/** For a text that is no JSON. Lines count from 1, and one that breaks off is faulty in its last. */
function faultyLineOf(text: string): number {
  const lines = text.trimEnd().split(/(?<=\n|\r(?!\n))/);
  let [sound, faulty] = [0, lines.length];
  while (faulty - sound > 1) {
    const middle = Math.floor((sound + faulty) / 2);
    if (isSoundSoFar(lines.slice(0, middle).join(""))) sound = middle;
    else faulty = middle;
  }
  return faulty;
}

/** Parses the whole text of an input, and reports a fault at its line. */
export function parseJsonFile(input: Input, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw badLine(input, faultyLineOf(text), "the JSON is broken here, or just before.");
  }
}
