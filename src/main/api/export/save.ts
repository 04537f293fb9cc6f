import { chmodSync, readdirSync, renameSync, type Stats, statSync } from "node:fs";
import { mkdtemp, open, rm } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { ExportOptions, ExportReport } from "../../../shared/contract/documents.ts";
import { finish } from "../../../shared/contract/job.ts";
import { TercetError } from "../../../shared/error.ts";
import type { JobOptions } from "../../../shared/progress.ts";
import { syncFolder, writeDurably } from "../../project/durable-file.ts";
import { NAMES } from "../../project/layout.ts";
import type { Snapshot } from "../../project/snapshot.ts";
import { saving } from "../../project/system-error.ts";
import { pacer } from "../../text/pacer.ts";
import { Appender } from "./appender.ts";
import { exportBatches, layoutOf } from "./export.ts";

/** Flushing each of thousands of small files would take minutes, so those are left to the system. */
const MAX_FLUSHED_FILES = 100;

export interface Target {
  readonly path: string;
  /** "named" covers `path`, and "all" the file that a format puts beside it too. */
  readonly replace?: "named" | "all";
}

/** Refuses to write over a part of the project in `project`, or over anything else without leave. */
function checkFree(project: string, path: string, kind: "file" | "folder", mayReplace: boolean): Stats | undefined {
  const inside = relative(project, path);
  if (!isAbsolute(inside) && Object.values<string>(NAMES).includes(inside.split(sep)[0]!)) {
    throw new TercetError("bad-input", `${path} is a part of the project itself. Export to another place.`);
  }
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && !(kind === "file" ? existing.isFile() : existing.isDirectory())) {
    throw new TercetError("bad-input", `${path} is not a ${kind}. Name the ${kind} to write.`);
  }
  if (existing && !mayReplace && (kind === "file" || readdirSync(path).length > 0))
    throw new TercetError("file-exists", `${path} exists already.`);
  return existing;
}

/** Writes one file, whole or not at all, and gives its full path. */
export async function writeExport(
  project: string,
  { path: given, replace = false }: { readonly path: string; readonly replace?: boolean },
  content: Uint8Array,
): Promise<string> {
  const path = resolve(given);
  const check = (): void => void checkFree(project, path, "file", replace);
  await saving(path, () => {
    check();
    return writeDurably(path, content, check);
  });
  return path;
}

/** A folder is replaced only if nothing in it would be lost but the files that the export writes anew. */
function checkOnlyReplaces(folder: string, written: ReadonlySet<string>): void {
  const other = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && entry.name !== ".DS_Store")
    .map((entry) => join(entry.parentPath, entry.name))
    .find((path) => !written.has(relative(dirname(folder), path).replaceAll(sep, "/")));
  if (other)
    throw new TercetError(
      "bad-input",
      `${folder} holds files that are no part of this export, such as ${other}. Export to a new folder.`,
    );
}

/**
 * Writes an export beside its target, and moves it into place once it is complete. `onReady` hears the report just
 * before that. `project` is the project's folder.
 */
export function saveExport(
  snapshot: Snapshot,
  project: string,
  request: ExportOptions & Target,
  { signal, onProgress, onReady }: JobOptions & { readonly onReady?: (report: ExportReport) => void } = {},
): Promise<ExportReport> {
  const path = resolve(request.path);
  const [parent, main] = [dirname(path), basename(path)];
  const { names, isFolder } = layoutOf(request, main);
  const checkAll = (): (Stats | undefined)[] =>
    names.map((name) =>
      checkFree(
        project,
        join(parent, name),
        isFolder ? "folder" : "file",
        request.replace === "all" || (request.replace === "named" && name === main),
      ),
    );

  return saving(path, async () => {
    checkAll();
    const staging = await mkdtemp(join(parent, ".tercet-export-"));
    await using _tidy = { [Symbol.asyncDispose]: () => rm(staging, { recursive: true, force: true }) };
    await using appender = new Appender(staging, signal);
    const [written, pause] = [new Set<string>(), pacer(signal)];
    const report = await finish(exportBatches(snapshot, request, main, signal), async ({ pieces, ...progress }) => {
      onProgress?.(progress);
      for (const { file } of pieces) written.add(file);
      await appender.append(pieces);
    });
    await appender.settled();
    for (const file of written.size <= MAX_FLUSHED_FILES ? written : []) {
      await using handle = await open(join(staging, file), "r+");
      await handle.sync();
    }
    await pause();

    const existing = checkAll();
    if (isFolder && existing[0]) checkOnlyReplaces(path, written);
    onReady?.(report);
    // The main file goes last, so that it never lies there without its companion.
    for (const [index, name] of [...names.entries()].reverse()) {
      // A file that only its owner could read stays that way.
      if (existing[index]) chmodSync(join(staging, name), existing[index].mode);
      if (isFolder && existing[index]) replaceFolder(join(staging, name), path);
      else renameSync(join(staging, name), join(parent, name));
    }
    await syncFolder(parent);
    return report;
  });
}

function replaceFolder(staged: string, path: string): void {
  const old = `${staged}.old`;
  renameSync(path, old);
  try {
    renameSync(staged, path);
  } catch (error) {
    renameSync(old, path);
    throw error;
  }
}
