import { once } from "node:events";
import type { JobOptions, Progress } from "../../shared/progress.ts";

/** Writes a result, and waits while its reader lags behind. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

export function printJson(value: unknown): Promise<void> {
  return print(`${JSON.stringify(value)}\n`);
}

export function warn(messages: Iterable<string>): void {
  for (const message of messages) console.error(`tercet: ${message}`);
}

/** Runs work with its progress on one line of standard error, if that is a terminal. */
export async function withProgress<Result>(work: (options: JobOptions) => Promise<Result>): Promise<Result> {
  let shown = "";
  function show(line: string): void {
    if (line === shown || !process.stderr.isTTY) return;
    shown = line;
    process.stderr.cursorTo(0);
    process.stderr.write(line.slice(0, process.stderr.columns - 1));
    process.stderr.clearLine(1);
  }
  try {
    return await work({
      onProgress: ({ stage, fraction }: Progress) => show(`${Math.floor(100 * fraction)}% ${stage}`),
    });
  } finally {
    show("");
  }
}

/** Like `withProgress`, and the first Ctrl+C cancels the work so that it can tidy up. A second ends the process. */
export async function runCancellably<Result>(work: (options: JobOptions) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  process.once("SIGINT", cancel).once("SIGTERM", cancel);
  try {
    return await withProgress((options) => work({ ...options, signal: controller.signal }));
  } finally {
    process.off("SIGINT", cancel).off("SIGTERM", cancel);
  }
}
