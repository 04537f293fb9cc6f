import { Checkbox, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { ExportOptions } from "../../shared/contract/documents.ts";
import type { Progress } from "../../shared/progress.ts";
import { client } from "../core/client.ts";
import { runJob } from "../core/jobs.ts";
import { showFailure, showOutcome } from "../core/notices.ts";
import { useCore, useProject } from "../core/project.ts";
import { DialogForm } from "../parts/dialog.tsx";
import { counted, formatNumber } from "../parts/wording.ts";

export function ExportForm(): ReactNode {
  const { documents, triplets } = useProject((summary) => summary.counts);
  const name = useProject((summary) => summary.name);
  const [everything, setEverything] = useState(false);
  const save = useCore((core) => core.settings!.hasDialogs) ? saveToPath : download;
  return (
    <DialogForm
      submitLabel="Export"
      focusSubmit
      onSubmit={() => void save({ format: "jsonl", acceptedOnly: !everything }, `${name}.jsonl`).catch(showFailure)}
    >
      <Text size="sm">
        {counted(documents, "document")} with {counted(triplets.accepted, "accepted triplet")}, as JSONL: one document
        per line, with offsets in code points.
      </Text>
      <Checkbox
        label={`Also the ${formatNumber(triplets.suggested)} suggested and ${formatNumber(triplets.rejected)} rejected triplets`}
        description="Each is marked with its status."
        checked={everything}
        onChange={(event) => setEverything(event.currentTarget.checked)}
      />
    </DialogForm>
  );
}

async function saveToPath(options: ExportOptions, defaultName: string): Promise<void> {
  const path = await client.dialogs.chooseSavePath({ defaultName });
  if (!path) return;
  // The system's dialog has already asked about replacing a file.
  const report = await runJob("Export", (call) => client.documents.export({ ...options, path, replace: true }, call));
  if (report) showOutcome(`Exported ${counted(report.triplets, "triplet")}`, report.path);
}

async function download(options: ExportOptions, name: string): Promise<void> {
  const file = await runJob("Export", async (call) => collect(await client.documents.download(options, call)));
  if (!file) return;
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function* collect(pieces: AsyncIterable<string>): AsyncGenerator<Progress, Blob, void> {
  const total = useCore.getState().summary!.counts.documents;
  const parts: Blob[] = [];
  let lines = 0;
  for await (const piece of pieces) {
    parts.push(new Blob([piece]));
    lines += piece.split("\n").length - 1;
    yield { stage: "Collecting the documents", fraction: lines / total };
  }
  return new Blob(parts, { type: "application/jsonl" });
}
