import type { StartModelProcess } from "../model-process/protocol.ts";

/** A host's native dialogs. Each gives null, or no paths, if the user cancels. */
export interface Dialogs {
  chooseFolder(): Promise<string | null>;
  chooseFiles(): Promise<string[]>;
  chooseSavePath(defaultName: string): Promise<string | null>;
}

/** What the core needs from the program that runs it. */
export interface Host {
  /** For the settings and the list of recent projects. */
  readonly dataDir: string;
  /** Where new projects go. */
  readonly projectsDir: string;
  /** Used for the download of base models, and nothing else. */
  readonly fetch: typeof fetch;
  readonly startModelProcess: StartModelProcess;
  readonly dialogs?: Dialogs;
}
