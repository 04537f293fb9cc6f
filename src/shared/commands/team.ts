import type { CommandGroup } from "./command.ts";

export const TEAM_COMMANDS = [
  {
    title: "Team",
    scopes: ["project"],
    commands: {
      "split-project": { title: "Split into work packages…" },
      "merge-packages": { title: "Merge work packages…" },
      adjudicate: { title: "Resolve disagreements" },
    },
  },
  {
    title: "Team",
    scopes: ["triplet"],
    commands: { "take-review": { title: "Take one annotator's review and move on", keys: ["Alt+Enter"] } },
  },
] as const satisfies readonly CommandGroup[];
