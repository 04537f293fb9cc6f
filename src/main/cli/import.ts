import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import type { ImportOptions, Remarks } from "../../shared/contract/documents.ts";
import { TercetError } from "../../shared/error.ts";
import { IMPORT_FORMATS } from "../../shared/formats.ts";
import { importDetails, importHeadline, previewHeadline } from "../../shared/import-wording.ts";
import { importInputs } from "../api/import/import.ts";
import { previewInputs } from "../api/import/preview.ts";
import { inputsAt } from "../formats/gather.ts";
import type { Input } from "../formats/input.ts";
import { isProject } from "../project/load.ts";
import { Project } from "../project/project.ts";
import { readProject } from "../project/reader.ts";
import { expanded, inputsOf } from "./inputs.ts";
import { print, runCancellably, warn } from "./terminal.ts";
import { writing } from "./write-project.ts";

function warnOf({ notes, problems, problemCount }: Remarks): void {
  const unlisted = problemCount - problems.length;
  warn([
    ...problems,
    ...(unlisted > 0 ? [`There are ${unlisted.toLocaleString("en")} more such problems.`] : []),
    ...notes,
  ]);
}

async function preview(folder: string, inputs: readonly Input[], options: ImportOptions): Promise<void> {
  await using project = (await isProject(folder)) ? await readProject(folder) : undefined;
  const seen = await runCancellably(({ signal }) =>
    previewInputs(inputs, options, { snapshot: project?.snapshot, sentences: Infinity, files: Infinity, signal }),
  );
  const files = seen.files.flatMap(({ name, format }) => (format ? [`${name}: ${IMPORT_FORMATS[format]}`] : []));
  const samples = seen.samples.flatMap(({ text, triplets }) => [
    `  ${JSON.stringify(text.slice(0, 200))}`,
    ...triplets
      .slice(0, 3)
      .map(
        ({ head, relation, label, tail }) =>
          `    ${[head.text, label ?? relation?.text, tail.text].map((words) => JSON.stringify(words)).join(" · ")}`,
      ),
  ]);
  await print(`${[...files, ...samples, `${previewHeadline(seen)} Nothing was imported.`].join("\n")}\n`);
  warnOf(seen);
  const faults = seen.files.flatMap(({ fault }) => fault ?? []);
  if (faults.length > 0) throw new TercetError("bad-input", faults.join("\n"));
}

export async function importFiles(
  folder: string,
  paths: string[],
  flags: ImportOptions & { dryRun?: boolean },
): Promise<void> {
  const inputs = (
    await Array.fromAsync(expanded(paths), (path) => (path === "-" ? inputsOf([path]) : inputsAt(path)))
  ).flat();
  if (flags.dryRun) return preview(folder, inputs, flags);
  const isNewFolder = !existsSync(folder);
  let isUnused = false;
  try {
    await writing((await isProject(folder)) ? Project.open(folder) : Project.create(folder), async (workspace) => {
      isUnused = isNewFolder && workspace.project.state.seq === 0;
      const report = await runCancellably((job) => importInputs(workspace, inputs, flags, job));
      isUnused = false;
      warnOf(report);
      return [`${importHeadline(report)}.`, ...importDetails(report)].join("\n");
    });
  } finally {
    if (isUnused) await rm(folder, { recursive: true });
  }
}
