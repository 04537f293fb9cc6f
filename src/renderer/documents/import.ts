import type { Source } from "../../shared/contract/documents.ts";
import { client } from "../core/client.ts";
import { runJob } from "../core/jobs.ts";
import { showFailure, showOutcome } from "../core/notices.ts";
import { useCore } from "../core/project.ts";
import { counted } from "../parts/wording.ts";
import { openSentence, watchIdleness } from "../review/editor.ts";

/** Imports into the open project, or into a new one of this name, and shows the first new sentence unless the user is busy. */
export async function importSources(sources: Source[], projectName: string): Promise<void> {
  if (!useCore.getState().summary) await client.projects.create({ name: projectName.slice(0, 80) });
  // The job runs on, so that keys keep working meanwhile.
  runImport(sources).catch(showFailure);
}

async function runImport(sources: Source[]): Promise<void> {
  const isIdle = watchIdleness();
  const report = await runJob("Import", (options) => client.documents.import({ sources }, options));
  if (!report) return;
  const details = [
    report.documents > 0 && `${counted(report.sentences, "sentence")} and ${counted(report.triplets, "triplet")}.`,
    report.duplicates > 0 && `Left out, as the project has them already: ${counted(report.duplicates, "document")}.`,
    report.blank > 0 && `Left out, as they have no text: ${counted(report.blank, "record")}.`,
  ];
  showOutcome(`Imported ${counted(report.documents, "document")}`, details.filter(Boolean).join(" "));
  if (report.first !== undefined && isIdle()) await openSentence({ sentence: report.first });
}

/** Larger files would not fit into one message to the core. */
const MAX_UPLOAD_BYTES = 500 * 1024 ** 2;

export async function importFiles(files: readonly File[]): Promise<void> {
  if (files.length === 0) return;
  if (files.reduce((bytes, file) => bytes + file.size, 0) > MAX_UPLOAD_BYTES) {
    throw new Error("These files hold more than 500 MB. Import them in parts, or with the command “tercet import”.");
  }
  const sources = files.map((file): Source => ({ kind: "file", file }));
  await importSources(sources, nameAfter(files[0]!.name));
}

export function importText(text: string): Promise<void> {
  return importSources([{ kind: "pasted", text }], "Pasted text");
}

/** A project's name from a file's name or path. */
export function nameAfter(file: string): string {
  return file.replace(/^.*[\\/]/, "").replace(/(?<=.)\.\w+$/, "");
}
