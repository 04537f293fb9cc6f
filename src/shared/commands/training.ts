import type { CommandGroup } from "./command.ts";

export const TRAINING_COMMANDS = [
  {
    title: "Training",
    scopes: ["project"],
    commands: {
      retrain: { title: "Retrain", keys: ["Mod+Enter"] },
      "retrain-thoroughly": { title: "Retrain thoroughly" },
      "suggest-all": { title: "Suggest for every sentence that passes the filter" },
      "add-labels": { title: "Add labels…" },
      "suggest-labelled": { title: "Suggest labelled triplets" },
      "suggest-open": { title: "Suggest open triplets" },
      "use-multilingual": { title: "Use the multilingual encoder" },
      "use-english": { title: "Use the English encoder" },
      "learning-order": { title: "Review in learning order: what teaches most first" },
      "document-order": { title: "Review in document order" },
    },
  },
] as const satisfies readonly CommandGroup[];
