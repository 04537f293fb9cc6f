import type { CommandGroup } from "./command.ts";

export const EXAMPLE_COMMANDS = [
  {
    title: "Examples",
    scopes: ["example"],
    commands: {
      "keep-example": { title: "Keep, or rescue", keys: ["A", "Enter"] },
      "drop-example": { title: "Drop", keys: ["X", "Shift+Enter"] },
      "next-example": { title: "Next example", keys: ["Down", "J", "Right"], repeats: true },
      "previous-example": { title: "Previous example", keys: ["Up", "K", "Left"], repeats: true },
      "reword-example": { title: "Edit the text", keys: ["E"] },
      "example-kind": { title: "Say whether it states the label", keys: ["D"] },
      "more-like-this": { title: "Write more like this one", keys: ["M"] },
      "remove-example": { title: "Delete the example", keys: ["Delete", "Backspace"] },
    },
  },
  {
    title: "A label's examples",
    scopes: ["examples"],
    commands: {
      "write-examples": { title: "Write examples…", keys: ["W"] },
      "keep-above": { title: "Keep all above a score…", keys: ["Shift+A"] },
      "show-filtered": { title: "Show the filtered ones", keys: ["F"] },
      "show-passed": { title: "Show the ones that passed", keys: ["P"] },
      "remove-filtered": { title: "Delete the filtered ones" },
      "next-label": { title: "Next label", keys: ["]"] },
      "previous-label": { title: "Previous label", keys: ["["] },
      "train-on-examples": { title: "Keep the rest, train and see suggestions", keys: ["Shift+T"] },
    },
  },
  {
    title: "Language model",
    scopes: ["project"],
    commands: {
      "teach-label": { title: "Teach a new label…" },
      "choose-language-model": { title: "Choose the language model…" },
    },
  },
] as const satisfies readonly CommandGroup[];
