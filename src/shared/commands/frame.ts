import type { CommandGroup } from "./command.ts";

export const FRAME_COMMANDS = [
  {
    title: "Triplet table",
    scopes: ["table"],
    commands: {
      "next-row": { title: "Next row", keys: ["Down", "J"], repeats: true },
      "previous-row": { title: "Previous row", keys: ["Up", "K"], repeats: true },
      "tick-row": { title: "Tick or untick the row", keys: ["Space"] },
      "tick-all": { title: "Tick or untick all that pass the filter", keys: ["Mod+A"] },
      "accept-rows": { title: "Accept the ticked rows", keys: ["A"] },
      "reject-rows": { title: "Reject the ticked rows", keys: ["X"] },
      "relabel-rows": { title: "Relabel the ticked rows", keys: ["L"] },
      "open-row": { title: "Open the row's sentence", keys: ["Enter"] },
    },
  },
  {
    title: "Project",
    scopes: ["project"],
    commands: {
      undo: { title: "Undo", keys: ["Mod+Z"], repeats: true },
      redo: { title: "Redo", keys: ["Mod+Shift+Z", "Mod+Y"], repeats: true },
      search: { title: "Search", keys: ["/", "Mod+F"] },
      filter: { title: "Filter", keys: ["Shift+F"] },
      "clear-filter": { title: "Clear the search and filters" },
      "close-project": { title: "Close the project" },
    },
  },
  {
    title: "Screens",
    scopes: ["project"],
    commands: {
      "show-review": { title: "Review", keys: ["Alt+1"] },
      "show-table": { title: "Triplets", keys: ["Alt+2"] },
      "show-graph": { title: "Graph", keys: ["Alt+3"] },
      "show-entities": { title: "Entities", keys: ["Alt+4"] },
      "show-labels": { title: "Labels", keys: ["Alt+5"] },
      "show-documents": { title: "Documents", keys: ["Alt+6"] },
      "show-training": { title: "Training", keys: ["Alt+7"] },
      "show-health": { title: "Health", keys: ["Alt+8"] },
      "show-team": { title: "Team", keys: ["Alt+9"] },
      "show-examples": { title: "Examples", keys: ["Alt+0"] },
      "show-rules": { title: "Rules", keys: ["Alt+R"] },
    },
  },
  {
    title: "Models",
    scopes: ["app"],
    commands: {
      "load-model-folder": { title: "Load models from a folder…" },
      "load-model-bundle": { title: "Load a bundle of models…" },
      "save-model-bundle": { title: "Save a bundle of models…" },
    },
  },
  {
    title: "General",
    scopes: ["app"],
    commands: {
      palette: { title: "Command palette", keys: ["Mod+K"] },
      shortcuts: { title: "Keyboard shortcuts", keys: ["?"] },
      "show-models": { title: "Models", keys: ["Alt+M"] },
      "new-project": { title: "New project…" },
      "open-project": { title: "Open a project…", keys: ["Mod+O"] },
      "set-annotator": { title: "Change the annotator's name…" },
      "choose-theme": { title: "Light or dark…" },
    },
  },
] as const satisfies readonly CommandGroup[];
