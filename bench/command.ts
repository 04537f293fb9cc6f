import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { paths } from "../src/main/paths.ts";

const SAMPLE_MS = 250;

export interface Run {
  readonly output: string;
  /** From launch to exit. */
  readonly seconds: number;
  /** The highest resident memory seen, of the command and its model process together. */
  readonly megabytes: number;
}

async function residentMegabytes(pid: number): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const rows = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  return rows.reduce(
    (sum, [own, parent, kibibytes = 0]) => (own === pid || parent === pid ? sum + kibibytes * 1.024e-3 : sum),
    0,
  );
}

/** Runs the built `tercet` command, as a user would. */
export async function tercet(...parameters: string[]): Promise<Run> {
  const started = performance.now();
  const child = spawn(process.execPath, [join(paths.root, "out", "main", "cli.js"), ...parameters], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const samples: Promise<number>[] = [];
  using _sampler = setInterval(() => samples.push(residentMegabytes(child.pid!)), SAMPLE_MS);
  const [output] = await Promise.all([text(child.stdout), once(child, "exit")]);
  const seconds = (performance.now() - started) / 1000;
  if (child.exitCode !== 0) throw new Error(`tercet ${parameters.join(" ")} failed`);
  return { output, seconds, megabytes: Math.max(0, ...(await Promise.all(samples))) };
}
