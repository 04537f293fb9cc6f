import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/browser.ts";

// Every process that the journeys start inherits this.
process.env.ORT_DISABLE_TELEMETRY = "1";

export default defineConfig({
  testDir: "e2e",
  grepInvert: /@release/,
  // Real models run here, on as few as two cores.
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    viewport: { width: 1280, height: 720 },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findBrowser() },
  },
});
