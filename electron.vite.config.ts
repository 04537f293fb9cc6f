import { chmod } from "node:fs/promises";
import react from "@vitejs/plugin-react";
import { defineConfig } from "electron-vite";
import type { Plugin } from "vite";

const executableCli: Plugin = {
  name: "executable-cli",
  writeBundle: () => chmod("out/main/cli.js", 0o755),
};

export default defineConfig({
  main: {
    plugins: [executableCli],
    build: {
      rolldownOptions: {
        input: {
          index: "src/main/index.ts",
          cli: "src/main/cli/index.ts",
          "model-process": "src/main/model-process/entry.ts",
        },
        // Chunks lie beside the entries, which src/main/paths.ts relies on.
        output: { chunkFileNames: "[name]-[hash].js" },
      },
    },
  },
  preload: {
    // A sandboxed window loads only a single CommonJS file.
    build: { externalizeDeps: false, rolldownOptions: { output: { format: "cjs" } } },
  },
  renderer: {
    plugins: [react()],
    // The content security policy allows no data: fonts.
    build: { minify: true, assetsInlineLimit: 0, chunkSizeWarningLimit: 2000 },
  },
});
