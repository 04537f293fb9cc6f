import type { CommandGroup } from "./command.ts";

export const TRAINING_COMMANDS = [
  {
    title: "Training",
    scopes: ["project"],
    commands: {
      retrain: { title: "Retrain", keys: ["Mod+Enter"] },
      "retrain-thoroughly": { title: "Retrain thoroughly" },
      "suggest-all": { title: "Suggest for every sentence that passes the filter" },
    },
  },
] as const satisfies readonly CommandGroup[];
