import { Anchor, Stack, Text } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import type { ImportReport, ImportRequest } from "../../shared/contract/documents.ts";
import { importDetails, importHeadline } from "../../shared/import-wording.ts";
import { formatNumber } from "../../shared/wording.ts";
import { client } from "../core/client.ts";
import { runJob } from "../core/jobs.ts";
import { showFailure, showOutcome } from "../core/notices.ts";
import { useCore } from "../core/project.ts";
import { openDialog } from "../parts/dialog.tsx";
import { openSentence, watchIdleness } from "../review/editor.ts";
import { RemarkList } from "./remark-list.tsx";

/** Imports into the open project, or into a new one of this name, and shows the first new sentence unless the user is busy. */
export async function importSources(request: ImportRequest, projectName: string): Promise<void> {
  if (!useCore.getState().summary) await client.projects.create({ name: projectName.slice(0, 80) });
  // The job runs on, so that keys keep working meanwhile.
  runImport(request).catch(showFailure);
}

async function runImport(request: ImportRequest): Promise<void> {
  const isIdle = watchIdleness();
  const report = await runJob("Import", (options) => client.documents.import(request, options));
  if (!report) return;
  if (report.first !== undefined && isIdle()) await openSentence({ sentence: report.first });
  if (report.problemCount > 0) offerReport(report);
  else showOutcome(importHeadline(report), importDetails(report).join(" "));
}

/** The notice stays until it is read. A dialog that opened by itself could take keys that are meant for a sentence. */
function offerReport(report: ImportReport): void {
  const id = crypto.randomUUID();
  function show(): void {
    notifications.hide(id);
    openDialog({
      title: importHeadline(report),
      width: 760,
      content: (
        <Stack gap="sm">
          <Text size="sm">{importDetails(report).join(" ")} Undo takes back the whole import.</Text>
          <RemarkList remarks={report} isTall />
        </Stack>
      ),
    });
  }
  const message = (
    <Anchor component="button" size="sm" underline="always" onClick={show}>
      Show what was left out or repaired ({formatNumber(report.problemCount)})
    </Anchor>
  );
  notifications.show({ id, color: "yellow", title: importHeadline(report), message, role: "status", autoClose: false });
}
