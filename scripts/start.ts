import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { attempt, installAndBuild, PULL_MODELS } from "./steps.ts";

installAndBuild();
// A language model is downloaded when a feature first needs it.
if (!attempt(`${PULL_MODELS} --encoder-only`)) {
  console.error("Tercet opens without its models, and tries the download again when it first needs one.");
}
if (!process.argv.includes("--browser")) {
  // This returns at once if the binary is there. If it fails, the launcher says so and uses the browser.
  console.error("Checking for Electron, which is downloaded on the first start…");
  spawnSync(process.execPath, ["node_modules/electron/install.js"], { timeout: 600_000 });
}
// The command line takes over this process, with its arguments and its signals.
await import(pathToFileURL("out/main/cli.js").href);
