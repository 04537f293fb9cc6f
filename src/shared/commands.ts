/**
 * Where a command's keys work: `app` everywhere, `project` whenever one is open, `table` on the triplet table, and on
 * the review screen `sentence` always, `triplet` with no words selected, `words` with some, `draft` in a new triplet.
 */
export type Scope = "app" | "project" | "table" | "sentence" | "triplet" | "words" | "draft";

export interface Command {
  readonly title: string;
  /** Written as in Electron's accelerators, with `Mod` for Command or Control. */
  readonly keys?: readonly string[];
  /** Holding the key down repeats it. */
  readonly repeats?: true;
}

interface CommandGroup {
  readonly title: string;
  readonly scopes: readonly Scope[];
  readonly commands: Readonly<Record<string, Command>>;
}

/** Every command, for the keyboard, the palette, the shortcut sheet and the native menus. */
export const COMMAND_GROUPS = [
  {
    title: "Triplets",
    scopes: ["triplet"],
    commands: {
      accept: { title: "Accept", keys: ["A"] },
      reject: { title: "Reject", keys: ["X"] },
      swap: { title: "Swap head and tail", keys: ["S"] },
      relabel: { title: "Choose a label", keys: ["L"] },
      "next-alternative": { title: "Next alternative", keys: ["O"], repeats: true },
      "previous-alternative": { title: "Previous alternative", keys: ["Shift+O"], repeats: true },
      "next-triplet": { title: "Next triplet", keys: ["Down", "J"], repeats: true },
      "previous-triplet": { title: "Previous triplet", keys: ["Up", "K"], repeats: true },
      "triplet-attribute": { title: "Set an attribute", keys: ["D"] },
      repeat: { title: "Do the same wherever this occurs", keys: ["Shift+A"] },
      "other-end": { title: "Jump to the triplet's other sentence and back", keys: ["G"] },
      "remove-triplet": { title: "Delete the triplet", keys: ["Delete", "Backspace"] },
    },
  },
  {
    title: "Boundaries",
    scopes: ["triplet"],
    commands: {
      "adjust-head": { title: "Adjust the head", keys: ["H"] },
      "adjust-relation": { title: "Adjust the relation", keys: ["R"] },
      "adjust-tail": { title: "Adjust the tail", keys: ["T"] },
      "start-left": { title: "Start one word earlier", keys: ["Alt+Left"], repeats: true },
      "start-right": { title: "Start one word later", keys: ["Alt+Right"], repeats: true },
      "end-left": { title: "End one word earlier", keys: ["Shift+Left"], repeats: true },
      "end-right": { title: "End one word later", keys: ["Shift+Right"], repeats: true },
      "clear-part": { title: "Empty the tail, or make the relation an implied “is”", keys: ["-"] },
    },
  },
  {
    title: "Sentences",
    scopes: ["triplet"],
    commands: {
      "accept-sentence": { title: "Accept the sentence and move on", keys: ["Enter"] },
      "reject-sentence": { title: "Reject the open suggestions and move on", keys: ["Shift+Enter"] },
      "next-sentence": { title: "Next sentence", keys: ["Right"], repeats: true },
      "previous-sentence": { title: "Previous sentence", keys: ["Left"], repeats: true },
      "go-to-sentence": { title: "Go to a sentence by number", keys: ["Shift+G"] },
      unreview: { title: "Mark as not reviewed", keys: ["U"] },
      flag: { title: "Flag or unflag", keys: ["F"] },
      note: { title: "Write a note", keys: ["C"] },
      join: { title: "Join with the next sentence", keys: ["Shift+J"] },
      "select-words": { title: "Select words", keys: ["V"] },
      "next-panel": { title: "Next side panel", keys: ["P"] },
    },
  },
  {
    title: "Mentions",
    scopes: ["triplet", "words"],
    commands: {
      "new-triplet": { title: "New triplet", keys: ["N"] },
      "mention-type": { title: "Make a mention and choose its type", keys: ["M"] },
      "link-entity": { title: "Link to an entity", keys: ["E"] },
      "merge-names": { title: "Merge variants of a name", keys: ["Shift+E"] },
      "next-mention": { title: "Select the next mention", keys: ["."], repeats: true },
      "previous-mention": { title: "Select the previous mention", keys: [","], repeats: true },
    },
  },
  {
    title: "Selecting words",
    scopes: ["words", "draft"],
    commands: {
      "word-left": { title: "Previous word", keys: ["Left"], repeats: true },
      "word-right": { title: "Next word", keys: ["Right"], repeats: true },
      "extend-left": { title: "Extend to the left", keys: ["Shift+Left"], repeats: true },
      "extend-right": { title: "Extend to the right", keys: ["Shift+Right"], repeats: true },
      "add-piece": { title: "Keep these words and add others", keys: ["+"] },
    },
  },
  {
    title: "With words selected",
    scopes: ["words"],
    commands: {
      "set-head": { title: "Make them the head", keys: ["H"] },
      "set-relation": { title: "Make them the relation", keys: ["R"] },
      "set-tail": { title: "Make them the tail", keys: ["T"] },
      split: { title: "Start a new sentence here", keys: ["B"] },
      "move-mention": { title: "Move the overlapping mention to them", keys: ["W"] },
      "accept-mention": { title: "Accept the mention", keys: ["A"] },
      "mention-attribute": { title: "Set an attribute of the mention", keys: ["D"] },
      "remove-mention": { title: "Reject or delete the mention", keys: ["X", "Delete", "Backspace"] },
    },
  },
  {
    title: "In a new triplet",
    scopes: ["draft"],
    commands: {
      "take-words": { title: "Take the selected words", keys: ["Enter"] },
      "skip-part": { title: "No tail, or an implied “is”", keys: ["-"] },
      complete: { title: "Let the model complete it", keys: ["Space"] },
      "label-draft": { title: "Choose a label as the relation", keys: ["L"] },
      "sentence-above": { title: "Look in the previous sentence", keys: ["Up"], repeats: true },
      "sentence-below": { title: "Look in the next sentence", keys: ["Down"], repeats: true },
    },
  },
  {
    title: "Leaving",
    scopes: ["sentence"],
    commands: { cancel: { title: "Drop the selection, new triplet or alternative", keys: ["Escape"] } },
  },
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
      retrain: { title: "Retrain", keys: ["Mod+Enter"] },
      "retrain-thoroughly": { title: "Retrain thoroughly" },
      "suggest-all": { title: "Suggest for every sentence that passes the filter" },
      export: { title: "Export…", keys: ["Mod+E"] },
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
    },
  },
  {
    title: "General",
    scopes: ["app"],
    commands: {
      palette: { title: "Command palette", keys: ["Mod+K"] },
      shortcuts: { title: "Keyboard shortcuts", keys: ["?"] },
      "import-files": { title: "Import files…", keys: ["Mod+I"] },
      "paste-text": { title: "Paste text…" },
      "open-sample": { title: "Import the sample corpus" },
      "new-project": { title: "New project…" },
      "open-project": { title: "Open a project…", keys: ["Mod+O"] },
      "set-annotator": { title: "Change the annotator's name…" },
      "choose-theme": { title: "Light or dark…" },
    },
  },
] as const satisfies readonly CommandGroup[];

type IdsOf<Group> = Group extends CommandGroup ? keyof Group["commands"] : never;
export type CommandId = IdsOf<(typeof COMMAND_GROUPS)[number]>;

export interface ListedCommand extends Command {
  readonly id: CommandId;
  readonly group: string;
  readonly scopes: readonly Scope[];
}

export const COMMANDS: readonly ListedCommand[] = COMMAND_GROUPS.flatMap(({ title, scopes, commands }) =>
  Object.entries<Command>(commands).map(([id, command]) => ({ ...command, id: id as CommandId, group: title, scopes })),
);

export function commandById(id: CommandId): ListedCommand {
  return COMMANDS.find((command) => command.id === id)!;
}
