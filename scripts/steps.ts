// These scripts run on a fresh clone, so they import nothing but Node's own modules until the dependencies are there.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, globSync, readFileSync, writeFileSync } from "node:fs";

/** Runs a command line in the foreground and says whether it succeeded. */
export function attempt(commandLine: string): boolean {
  return spawnSync(commandLine, { shell: true, stdio: "inherit" }).status === 0;
}

/** Runs a command line in the foreground, and ends this script if it fails. */
export function run(commandLine: string): void {
  if (attempt(commandLine)) return;
  console.error(`"${commandLine}" failed.`);
  process.exit(1);
}

/** Runs a step unless its stamp file shows that it last succeeded on inputs with the same content. */
export function unlessDone(stamp: string, inputPatterns: string[], step: () => void): void {
  const digest = (): string => {
    const hash = createHash("sha256");
    for (const file of globSync(inputPatterns, { exclude: ["**/*.test.ts"] }).toSorted()) {
      hash.update(file).update(readFileSync(file));
    }
    return hash.digest("hex");
  };
  const inputs = digest();
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === inputs) return;
  step();
  writeFileSync(stamp, inputs);
}

export function installAndBuild(): void {
  unlessDone("node_modules/.tercet-installed", ["package-lock.json"], () =>
    run("npm install --include=dev --ignore-scripts --no-save --no-audit --no-fund"),
  );
  unlessDone("out/.built", ["package-lock.json", "electron.vite.config.ts", "src/**/*.*"], () => run("npm run build"));
}

export const PULL_MODELS = "node out/main/cli.js models pull";
