import type { CommandGroup } from "./command.ts";

export const DOCUMENT_COMMANDS = [
  {
    title: "Import and export",
    scopes: ["app"],
    commands: {
      "import-files": { title: "Import files…", keys: ["Mod+I"] },
      "import-folder": { title: "Import a folder…" },
      "paste-text": { title: "Paste text…" },
      "open-sample": { title: "Import the sample corpus" },
    },
  },
  {
    title: "Import and export",
    scopes: ["project"],
    commands: {
      export: { title: "Export…", keys: ["Mod+E"] },
      "export-graph": { title: "Export the graph…" },
    },
  },
] as const satisfies readonly CommandGroup[];
