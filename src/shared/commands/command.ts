/**
 * Where a command's keys work: `app` everywhere, `project` whenever one is open, `table` on the triplet table, and on
 * the review screen `sentence` always, `triplet` with no words selected, `words` with some, `draft` in a new triplet.
 * `examples` is that screen, and `example` one of them with no words selected. `rules` is the review of rules.
 */
export type Scope =
  | "app"
  | "project"
  | "table"
  | "sentence"
  | "triplet"
  | "words"
  | "draft"
  | "examples"
  | "example"
  | "rules";

export interface Command {
  readonly title: string;
  /** Written as in Electron's accelerators, with `Mod` for Command or Control. */
  readonly keys?: readonly string[];
  /** Holding the key down repeats it. */
  readonly repeats?: true;
  /** The sentence editor's command edits a synthetic example too. */
  readonly onExamples?: true;
}

export interface CommandGroup {
  readonly title: string;
  readonly scopes: readonly Scope[];
  readonly commands: Readonly<Record<string, Command>>;
}
