import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,scripts,bench}/**/*.test.ts"],
    // Each worker is a process that starts with this environment, so the setting reaches native code.
    pool: "forks",
    env: { ORT_DISABLE_TELEMETRY: "1" },
    // Real models run here, on as few as two cores.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
