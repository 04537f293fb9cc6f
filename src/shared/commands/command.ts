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

export interface CommandGroup {
  readonly title: string;
  readonly scopes: readonly Scope[];
  readonly commands: Readonly<Record<string, Command>>;
}
