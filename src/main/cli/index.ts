#!/usr/bin/env node
import { messageOf, TercetError } from "../../shared/error.ts";
import { createProgram } from "./program.ts";

// A reader that has seen enough, as `head` has, closes the pipe. That is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`tercet: cannot write the output: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});

try {
  await createProgram().parseAsync();
} catch (error) {
  const isExpected = error instanceof TercetError;
  console.error(`tercet: ${isExpected || !(error instanceof Error) ? messageOf(error) : error.stack}`);
  process.exitCode = isExpected && error.code === "cancelled" ? 130 : 1;
  // An open standard input would keep the process waiting.
  process.stdin.destroy();
}
