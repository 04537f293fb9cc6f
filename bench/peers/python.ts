import { join } from "node:path";
import { Filter } from "../filter.ts";
import type { Setting } from "./setting.ts";

/** Starts a script of this folder, whose first argument is the number of threads. */
export function startPython({ peers, threads }: Setting, script: string, ...rest: (string | number)[]): Filter {
  return new Filter(join(peers, "python", "bin", "python"), join(import.meta.dirname, script), threads, ...rest);
}
