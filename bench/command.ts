import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { paths } from "../src/main/paths.ts";
import { familyOf, megabytesOf } from "./processes.ts";

const SAMPLE_MS = 250;

/** The built `tercet` command. */
export const TERCET = [process.execPath, join(paths.root, "out", "main", "cli.js")] as const;

export interface Run {
  readonly output: string;
  /** From launch to exit. */
  readonly seconds: number;
  /** The highest resident memory seen, of the command and its model process together. */
  readonly megabytes: number;
}

/** Runs the built `tercet` command, as a user would. */
export async function tercet(...parameters: string[]): Promise<Run> {
  const started = performance.now();
  const child = spawn(TERCET[0], [TERCET[1], ...parameters], { stdio: ["ignore", "pipe", "inherit"] });
  let megabytes = 0;
  using _sampler = setInterval(() => {
    megabytes = Math.max(megabytes, megabytesOf(familyOf(child.pid!), "now"));
  }, SAMPLE_MS);
  const [output] = await Promise.all([text(child.stdout), once(child, "exit")]);
  const seconds = (performance.now() - started) / 1000;
  if (child.exitCode !== 0) throw new Error(`tercet ${parameters.join(" ")} failed`);
  return { output, seconds, megabytes };
}
