// Every journey fails if Tercet tries to reach anything but itself.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";

const LOG = "connections.log";

/** Puts the guard into each Node process that starts with it. Playwright keeps it from Electron. */
export function offlineEnvironment(home: string) {
  return {
    NODE_OPTIONS: `--import=${new URL("offline-guard.ts", import.meta.url).href}`,
    TERCET_CONNECTIONS: join(home, LOG),
  };
}

export async function refusedConnections(home: string): Promise<string[]> {
  return existsSync(join(home, LOG)) ? (await readFile(join(home, LOG), "utf8")).trim().split("\n") : [];
}

/** Also notes what the page tried, and its content security policy stopped. */
export function noteForeignRequests(page: Page, errors: string[]) {
  page.on("request", (request) => {
    const { host } = new URL(request.url());
    if (host && host !== new URL(page.url()).host && !request.isNavigationRequest()) errors.push(request.url());
  });
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) errors.push(message.text());
  });
}
