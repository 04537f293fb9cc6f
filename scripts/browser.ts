import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";
import { attempt } from "./steps.ts";

function findOnPath(...programs: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return programs.flatMap((program) => folders.map((folder) => join(folder, program))).find(existsSync);
}

/** The executable of Playwright's own Chromium, or else of one that is installed. */
export function findBrowser(): string | undefined {
  const own = chromium.executablePath();
  return existsSync(own) ? own : findOnPath("chromium", "chromium-browser", "google-chrome");
}

/** Makes sure that `findBrowser` finds one. */
export function installBrowser(): void {
  if (!findBrowser()) attempt("npx playwright install --no-shell chromium");
  if (!findBrowser() && process.getuid?.() === 0 && findOnPath("apt-get")) {
    attempt("apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends chromium");
  }
  if (findBrowser()) return;
  console.error("The tests need a browser, and Playwright could not download one. Install Chromium and try again.");
  process.exit(1);
}
