import type { Source } from "../../shared/contract/documents.ts";
import { perform } from "../commands/run.ts";
import { client } from "../core/client.ts";
import { useCore } from "../core/project.ts";
import { openDialog } from "../parts/dialog.tsx";
import { ImportForm } from "./import-form.tsx";

/** Larger files would not fit into one message to the core. */
const MAX_UPLOAD_BYTES = 500 * 1024 ** 2;

/** `first` is the name or path of the first file or folder, which names a new project. */
function offerImport(sources: Source[], first: string): void {
  const projectName = first.replace(/^.*[\\/]/, "").replace(/(?<=.)\.\w+$/, "");
  openDialog({ title: "Import", width: 760, content: <ImportForm sources={sources} projectName={projectName} /> });
}

/** A dropped file has a `path`, and a chosen one a `webkitRelativePath`. In a folder, each starts with the folder. */
export function offerFiles(files: readonly (File & { readonly path?: string })[]): void {
  if (files.length === 0) return;
  if (files.reduce((bytes, file) => bytes + file.size, 0) > MAX_UPLOAD_BYTES) {
    throw new Error("These files hold more than 500 MB. Import them in parts, or with the command “tercet import”.");
  }
  const paths = files.map((file) =>
    (file.webkitRelativePath || (file.path ?? file.name)).replace(/^\.?\//, "").split("/"),
  );
  const isOneFolder = paths.every(([top]) => top === paths[0]![0]);
  const sources = files.map((file, index): Source => {
    const path = paths[index]!;
    return { kind: "file", file, inFolder: path.length > 1 ? path.slice(isOneFolder ? 1 : 0).join("/") : undefined };
  });
  offerImport(sources, paths[0]![0]!);
}

export async function chooseSources(kind: "files" | "folder"): Promise<void> {
  if (useCore.getState().settings!.hasDialogs) {
    const paths =
      kind === "files" ? await client.dialogs.chooseFiles() : [(await client.dialogs.chooseFolder()) ?? []].flat();
    if (paths[0])
      offerImport(
        paths.map((path) => ({ kind: "path", path })),
        paths[0],
      );
    return;
  }
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: kind === "folder",
  });
  input.addEventListener("change", () => perform(() => offerFiles([...input.files!])));
  input.click();
}
