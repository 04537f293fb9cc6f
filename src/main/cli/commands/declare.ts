import { InvalidArgumentError } from "commander";

// Each command imports its code only when it runs, so that none waits for the others' libraries.

/** Gives an action that loads a module and calls one of its functions with the command's arguments and options. */
export function lazily<Name extends string, Args extends unknown[]>(
  load: () => Promise<Record<NoInfer<Name>, (...args: Args) => Promise<void>>>,
  name: Name,
): (...args: Args) => Promise<void> {
  return async (...args) => (await load())[name](...args);
}

/** Parses an option's value. */
export function numberFrom(low: number, high: number, kind: "whole number" | "number"): (text: string) => number {
  return (text) => {
    const value = text.trim() ? Number(text) : NaN;
    if (value >= low && value <= high && (kind === "number" || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Expected a ${kind} from ${low} to ${high}.`);
  };
}
