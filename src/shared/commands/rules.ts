import type { CommandGroup } from "./command.ts";

export const RULE_COMMANDS = [
  {
    title: "Rules",
    scopes: ["rules"],
    commands: {
      "induce-rules": { title: "Induce rules…", keys: ["I"] },
      "write-rule": { title: "Write a rule…", keys: ["N"] },
      "approve-rule": { title: "Approve", keys: ["A", "Enter"] },
      "reject-rule": { title: "Reject", keys: ["X"] },
      "withdraw-rule": { title: "Withdraw the verdict", keys: ["U"] },
      "edit-rule": { title: "Edit the rule", keys: ["E"] },
      "tag-rule": { title: "Tag an error", keys: ["T"] },
      "note-rule": { title: "Write a note on the rule", keys: ["C"] },
      "label-rule": { title: "Choose what it suggests", keys: ["L"] },
      "map-by-rule": { title: "Map its phrase onto its label", keys: ["M"] },
      "rule-suggestions": { title: "Review the rules' suggestions", keys: ["S"] },
      "next-rule": { title: "Next rule", keys: ["Down", "J"], repeats: true },
      "previous-rule": { title: "Previous rule", keys: ["Up", "K"], repeats: true },
      "next-premise": { title: "Next premise", keys: ["]"] },
      "previous-premise": { title: "Previous premise", keys: ["["] },
      "remove-rule": { title: "Delete the rule", keys: ["Delete", "Backspace"] },
      "remove-premise": { title: "Delete the premise with its rules" },
      "export-rules": { title: "Export the bias report…" },
    },
  },
] as const satisfies readonly CommandGroup[];
