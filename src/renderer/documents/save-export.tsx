import { Text } from "@mantine/core";
import { ORPCError } from "@orpc/client";
import type { ExportOptions, ExportReport } from "../../shared/contract/documents.ts";
import type { Job } from "../../shared/contract/job.ts";
import { counted } from "../../shared/wording.ts";
import { client } from "../core/client.ts";
import { runJob } from "../core/jobs.ts";
import { showOutcome } from "../core/notices.ts";
import { useCore } from "../core/project.ts";
import { DialogForm, openDialog } from "../parts/dialog.tsx";
import { saveInBrowser } from "../parts/save-in-browser.ts";

/** `name` is what the main file or folder is to be called. */
export async function saveExport(options: ExportOptions, name: string): Promise<void> {
  if (!useCore.getState().settings!.hasDialogs) return download(options, name);
  const path = await client.dialogs.chooseSavePath({ defaultName: name });
  // The system's dialog has already asked about replacing that, but not about the file beside it.
  if (path) await saveToPath(options, path, "named");
}

async function saveToPath(options: ExportOptions, path: string, replace: "named" | "all"): Promise<void> {
  async function* attempt(call: { signal: AbortSignal }): Job<ExportReport | undefined> {
    try {
      return yield* await client.documents.export({ ...options, path, replace }, call);
    } catch (error) {
      if (!(error instanceof ORPCError && error.code === "file-exists")) throw error;
      const content = (
        <DialogForm submitLabel="Replace" danger onSubmit={() => void saveToPath(options, path, "all")}>
          <Text size="sm">{error.message} The export puts its labels into a file of that name.</Text>
        </DialogForm>
      );
      openDialog({ title: "Replace the file?", content });
      return undefined;
    }
  }
  const report = await runJob("Export", (call) => Promise.resolve(attempt(call)));
  if (report)
    showOutcome(`Exported ${counted(report.triplets, "triplet")}`, [path, ...report.names.slice(1)].join(" and "));
}

/** A browser saves one file, so several go into a ZIP archive. */
async function download(options: ExportOptions, name: string): Promise<void> {
  const files = new Map<string, Blob[]>();
  async function* collect(call: { signal: AbortSignal }): Job<ExportReport> {
    const batches = await client.documents.download({ ...options, name }, call);
    for (let step = await batches.next(); ; step = await batches.next()) {
      if (step.done) return step.value;
      for (const { file, text } of step.value.pieces) files.set(file, [...(files.get(file) ?? []), new Blob([text])]);
      yield step.value;
    }
  }
  if (!(await runJob("Export", (call) => Promise.resolve(collect(call))))) return;
  const entries = Array.from(files, ([file, parts]) => ({ name: file, input: new Blob(parts) }));
  const isOneFile = entries.length === 1 && files.has(name);
  const content = isOneFile ? entries[0]!.input : await (await import("client-zip")).downloadZip(entries).blob();
  saveInBrowser(content, isOneFile ? name : `${name}.zip`);
}
