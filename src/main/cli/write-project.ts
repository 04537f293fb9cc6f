import { TercetError } from "../../shared/error.ts";
import { counted } from "../../shared/wording.ts";
import { draftPurge } from "../api/purge.ts";
import { Workspace } from "../api/workspace.ts";
import { Project } from "../project/project.ts";
import { documentNamed } from "./read-project.ts";
import { print, runCancellably, warn } from "./terminal.ts";

/** Runs a command as the project's one writer. */
export async function writing(
  opening: Promise<Project>,
  command: (workspace: Workspace) => Promise<string>,
): Promise<void> {
  const workspace = new Workspace(await opening);
  let result: string;
  try {
    result = await command(workspace);
  } finally {
    await workspace.close();
    warn(workspace.project.notices);
  }
  await print(`${result}\n`);
}

function travel(folder: string, kind: "undo" | "redo"): Promise<void> {
  return writing(Project.open(folder), async (workspace) => {
    const description = workspace.summary[kind];
    if (!(await workspace.travel(kind))) throw new TercetError("not-found", `There is nothing to ${kind}.`);
    return `${kind === "undo" ? "Undone" : "Redone"}: ${description}.`;
  });
}

export function undo(folder: string): Promise<void> {
  return travel(folder, "undo");
}

export function redo(folder: string): Promise<void> {
  return travel(folder, "redo");
}

export function purge(folder: string, document: string, { yes }: { yes?: boolean }): Promise<void> {
  return writing(Project.open(folder), async (workspace) => {
    const found = await workspace.read((snapshot) => documentNamed(snapshot, document));
    const what = `"${found.name}" (${counted(found.sentences, "sentence")}), the examples written from it, the undo history, the backups and the extractor versions`;
    if (!yes) throw new TercetError("bad-input", `This erases ${what} for good. Add --yes to go ahead.`);
    await runCancellably((job) => workspace.project.purge((draft) => draftPurge(draft, found.id, job)));
    return `Erased ${what}.`;
  });
}
