import type { ExportFormat } from "../../shared/formats.ts";
import { ask, openDialog } from "../parts/dialog.tsx";
import { chooseSources } from "./choose-sources.tsx";
import { ExportForm } from "./export-form.tsx";
import { importSources } from "./import.tsx";

function askToExport(format?: ExportFormat): void {
  openDialog({ title: "Export", width: 960, content: <ExportForm initial={format} /> });
}

export const documentCommands = {
  "import-files": () => chooseSources("files"),
  "import-folder": () => chooseSources("folder"),
  "open-sample": () => importSources({ sources: [{ kind: "sample" }] }, "Sample corpus"),
  "paste-text": () =>
    ask({
      title: "Paste text",
      label: "Text",
      description: "It becomes one document.",
      rows: 12,
      submitLabel: "Import",
      onAnswer: (text) => importSources({ sources: [{ kind: "pasted", text }] }, "Pasted text"),
    }),
  export: () => askToExport(),
  "export-graph": () => askToExport("neo4j"),
};
