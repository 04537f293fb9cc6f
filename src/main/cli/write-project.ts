import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import type { ImportFormat } from "../../shared/contract/documents.ts";
import { TercetError } from "../../shared/error.ts";
import { importInputs } from "../api/import.ts";
import { draftPurge } from "../api/purge.ts";
import { Workspace } from "../api/workspace.ts";
import { listDocuments } from "../project/documents.ts";
import { isProject } from "../project/load.ts";
import { Project } from "../project/project.ts";
import { inputsOf } from "./inputs.ts";
import { counted, print, runCancellably, warn } from "./terminal.ts";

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

export async function importFiles(
  folder: string,
  files: string[],
  { format }: { format?: ImportFormat },
): Promise<void> {
  const inputs = await inputsOf(files);
  const isNewFolder = !existsSync(folder);
  let isUnused = false;
  try {
    await writing((await isProject(folder)) ? Project.open(folder) : Project.create(folder), async (workspace) => {
      isUnused = isNewFolder && workspace.project.state.seq === 0;
      const report = await runCancellably((job) => importInputs(workspace, inputs, format, job));
      isUnused = false;
      const { documents, sentences, triplets, duplicates, blank } = report;
      return [
        `Imported ${counted(documents, "document")}, ${counted(sentences, "sentence")} and ${counted(triplets, "triplet")}.`,
        ...(duplicates > 0
          ? [`Left out ${counted(duplicates, "document")} that the project has already, and any annotations on them.`]
          : []),
        ...(blank > 0 ? [`Left out ${counted(blank, "line")} without text.`] : []),
      ].join("\n");
    });
  } finally {
    if (isUnused) await rm(folder, { recursive: true });
  }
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

/** `document` is an id, or a name that only one document has. */
export function purge(folder: string, document: string, { yes }: { yes?: boolean }): Promise<void> {
  return writing(Project.open(folder), async (workspace) => {
    const { items } = await workspace.read((snapshot) => listDocuments(snapshot, { offset: 0, limit: Infinity }));
    const [found, ...others] = items.filter(({ id, name }) => id === document || name === document);
    if (!found)
      throw new TercetError("not-found", `There is no document "${document}". "tercet documents" lists them.`);
    if (others.length > 0) {
      const ids = [found, ...others].map(({ id }) => id).join(", ");
      throw new TercetError("bad-input", `Several documents are called "${document}". Give one of their ids: ${ids}.`);
    }
    const what = `"${found.name}" (${counted(found.sentences, "sentence")}), the undo history, the backups and the extractor versions`;
    if (!yes) throw new TercetError("bad-input", `This erases ${what} for good. Add --yes to go ahead.`);
    await runCancellably((job) => workspace.project.purge((draft) => draftPurge(draft, found.id, job)));
    return `Erased ${what}.`;
  });
}
