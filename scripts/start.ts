import { spawnSync } from "node:child_process";
import { attempt, installAndBuild, PULL_MODELS } from "./steps.ts";

const cliArguments = process.argv.slice(2);

installAndBuild();
if (!attempt(PULL_MODELS)) {
  console.error("Tercet opens without its models, and tries the download again when it first needs one.");
}
if (!cliArguments.includes("--browser")) {
  // This returns at once if the binary is there. If it fails, the launcher says so and uses the browser.
  console.error("Checking for Electron, which is downloaded on the first start…");
  spawnSync(process.execPath, ["node_modules/electron/install.js"], { timeout: 600_000 });
}
process.exitCode = spawnSync(process.execPath, ["out/main/cli.js", ...cliArguments], { stdio: "inherit" }).status ?? 1;
