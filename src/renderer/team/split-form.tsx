import { Button, Checkbox, Group, NumberInput, TagsInput, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { MAX_ANNOTATORS, type SplitRequest } from "../../shared/contract/team.ts";
import { describeSplit } from "../../shared/team-wording.ts";
import { client } from "../core/client.ts";
import { runJob } from "../core/jobs.ts";
import { showFailure } from "../core/notices.ts";
import { useCore, useProject } from "../core/project.ts";
import { DialogForm } from "../parts/dialog.tsx";
import { showReport } from "./report.tsx";

const DEFAULT_OVERLAP = 0.2;

/** Says whether the packages were written. */
async function split(request: SplitRequest): Promise<boolean> {
  const report = await runJob("Split", (options) => client.team.split(request, options));
  if (!report) return false;
  const advice = "Give each annotator their folder. They open it as a project, and send it back to be merged.";
  showReport("The work packages are ready", [...describeSplit(report), advice]);
  return true;
}

export function SplitForm(): ReactNode {
  const project = useProject((summary) => summary.folder);
  const hasDialogs = useCore((core) => core.settings!.hasDialogs);
  const [request, setRequest] = useState<SplitRequest>({
    folder: `${project} packages`,
    annotators: [],
    overlap: DEFAULT_OVERLAP,
  });
  const change = (part: Partial<SplitRequest>): void => setRequest((old) => ({ ...old, ...part }));
  const browse = (): void =>
    void client.dialogs.chooseFolder().then((folder) => folder && change({ folder }), showFailure);
  return (
    <DialogForm submitLabel="Split" disabled={request.annotators.length === 0} onSubmit={() => split(request)}>
      <TagsInput
        label="Annotators"
        description="Each gets a package, and their name signs its decisions. End a name with a comma or Enter."
        data-autofocus
        maxTags={MAX_ANNOTATORS}
        value={request.annotators}
        onChange={(annotators) => change({ annotators })}
      />
      <NumberInput
        label="Overlap"
        description="The share of the text that everyone gets, in whole documents. Agreement is measured on it."
        min={0}
        max={100}
        suffix="%"
        hideControls
        defaultValue={100 * DEFAULT_OVERLAP}
        onChange={(percent) => change({ overlap: Number(percent) / 100 })}
      />
      <Group gap="xs" align="flex-end">
        <TextInput
          label="Folder"
          description="A new or empty one."
          flex={1}
          value={request.folder}
          onChange={(event) => change({ folder: event.currentTarget.value })}
        />
        {hasDialogs && (
          <Button variant="default" onClick={browse}>
            Choose…
          </Button>
        )}
      </Group>
      <Checkbox
        label="Blind"
        description="No suggestions and no earlier annotations. Shared suggestions make agreement look better than it is."
        onChange={(event) => change({ blind: event.currentTarget.checked })}
      />
      <Checkbox
        label="Also the documents that are reviewed already"
        onChange={(event) => change({ all: event.currentTarget.checked })}
      />
    </DialogForm>
  );
}
