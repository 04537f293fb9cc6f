import { client } from "../core/client.ts";
import { useCore } from "../core/project.ts";
import { perform } from "../commands/run.ts";
import { ask, openDialog } from "../parts/dialog.tsx";
import { ExportForm } from "./export-form.tsx";
import { importFiles, importSources, importText, nameAfter } from "./import.ts";

async function chooseFiles(): Promise<void> {
  if (useCore.getState().settings!.hasDialogs) {
    const paths = await client.dialogs.chooseFiles();
    const sources = paths.map((path) => ({ kind: "path", path }) as const);
    if (paths[0]) await importSources(sources, nameAfter(paths[0]));
    return;
  }
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => perform(() => importFiles([...input.files!])));
  input.click();
}

export const documentCommands = {
  "import-files": chooseFiles,
  "open-sample": () => importSources([{ kind: "sample" }], "Sample corpus"),
  "paste-text": () =>
    ask({
      title: "Paste text",
      label: "Text",
      description: "It becomes one document.",
      rows: 12,
      submitLabel: "Import",
      onAnswer: importText,
    }),
  export: () => openDialog({ title: "Export", content: <ExportForm /> }),
};
