import { basename, resolve } from "node:path";
import { ExportOptions, type ExportReport } from "../../shared/contract/documents.ts";
import { finish } from "../../shared/contract/job.ts";
import { type Origin, Status } from "../../shared/decision.ts";
import { TercetError } from "../../shared/error.ts";
import type { ExportFormat } from "../../shared/formats.ts";
import { counted } from "../../shared/wording.ts";
import { exportBatches, layoutOf } from "../api/export/export.ts";
import { saveExport } from "../api/export/save.ts";
import type { Snapshot } from "../project/snapshot.ts";
import { documentNamed, reading } from "./read-project.ts";
import { print, runCancellably, warn } from "./terminal.ts";

interface ExportFlags {
  readonly format: ExportFormat;
  readonly out: string;
  readonly replace?: boolean;
  readonly dryRun?: boolean;
  readonly all?: boolean;
  readonly examples?: boolean;
  readonly status?: Status[];
  readonly label?: string;
  readonly origin?: Origin[];
  readonly reviewed?: boolean;
  readonly document?: string;
  readonly metadata?: string;
  readonly text?: string;
  readonly minConfidence?: number;
  readonly split?: [number, number, number];
  readonly splitBy?: string;
  readonly seed: number;
  readonly dropRepeats?: boolean;
  readonly licence?: string;
}

async function optionsOf(snapshot: Snapshot, flags: ExportFlags): Promise<ExportOptions> {
  const { format, label, origin, reviewed, text, minConfidence, seed, splitBy: by, dropRepeats, licence } = flags;
  if (label !== undefined && !snapshot.state.settings.schema.labels.some(({ name }) => name === label)) {
    throw new TercetError("not-found", `The project has no label "${label}". "tercet status --json" lists them.`);
  }
  const [, key, value] = /^(.+?)(?:=(.*))?$/s.exec(flags.metadata ?? "") ?? [];
  const filter = {
    label,
    origin,
    reviewed,
    text,
    document: flags.document && (await documentNamed(snapshot, flags.document)).id,
    metadata: key === undefined ? undefined : { key, value },
    confidence: minConfidence === undefined ? undefined : [minConfidence, 1],
  };
  const shares = flags.split ?? (by !== undefined || dropRepeats ? [80, 10, 10] : undefined);
  const statuses = flags.all ? Status.options : flags.status;
  const examples = flags.examples ?? origin?.includes("synthetic");
  return ExportOptions.parse({
    format,
    statuses,
    filter,
    examples,
    split: shares && { shares, seed, by, dropRepeats },
    licence,
  });
}

function warnOfLosses({ losses, repeats }: ExportReport, { split }: ExportOptions): void {
  warn(losses.map(({ what, count }) => `${what}: ${count.toLocaleString("en")}.`));
  if (!repeats?.count) return;
  const outcome = split?.dropRepeats ? "They are dropped." : "--drop-repeats drops them.";
  warn([
    `${counted(repeats.count, "sentence")} of dev and test repeat one of an earlier split, such as "${repeats.examples[0]}". ${outcome}`,
  ]);
}

function summaryOf(verb: string, { documents, triplets, splits = [], names }: ExportReport, out: string): string {
  const beside = names[1] ? `, with ${names[1]} beside it` : "";
  const lines = splits.map(
    (part) =>
      `${part.split}: ${counted(part.documents, "document")}, ${counted(part.sentences, "sentence")}, ${counted(part.triplets, "triplet")}\n`,
  );
  return `${verb} ${counted(documents, "document")} and ${counted(triplets, "triplet")} to ${resolve(out)}${beside}.\n${lines.join("")}`;
}

async function printExport(snapshot: Snapshot, options: ExportOptions): Promise<void> {
  const name = "export";
  const { isFolder, companion } = layoutOf(options, name);
  if (isFolder)
    throw new TercetError("bad-input", "This export is a folder, which cannot be printed. Give --out a path.");
  const report = await finish(exportBatches(snapshot, options, name), async ({ pieces }) => {
    for (const { file, text } of pieces) if (file === name) await print(text);
  });
  warnOfLosses(report, options);
  if (companion) warn(["The file that defines the labels is written only when --out is a path."]);
}

export function exportProject(folder: string, flags: ExportFlags): Promise<void> {
  return reading(folder, async (snapshot) => {
    const options = await optionsOf(snapshot, flags);
    if (flags.dryRun) {
      const report = await runCancellably(({ signal, onProgress }) =>
        finish(exportBatches(snapshot, options, basename(resolve(flags.out)), signal), onProgress),
      );
      warnOfLosses(report, options);
      return print(summaryOf("Would export", report, flags.out));
    }
    if (flags.out === "-") return printExport(snapshot, options);
    const request = { ...options, path: flags.out, replace: flags.replace ? ("all" as const) : undefined };
    const onReady = (report: ExportReport): void => warnOfLosses(report, options);
    const report = await runCancellably((job) =>
      saveExport(snapshot, resolve(folder), request, { ...job, onReady }),
    ).catch((error: unknown) => {
      if (!(error instanceof TercetError && error.code === "file-exists")) throw error;
      throw new TercetError(error.code, `${error.message} Add --replace to replace it.`);
    });
    await print(summaryOf("Exported", report, flags.out));
  });
}
