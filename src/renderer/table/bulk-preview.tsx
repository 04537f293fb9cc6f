import { Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { BulkEdit, BulkPreview } from "../../shared/contract/triplets.ts";
import { counted } from "../../shared/wording.ts";
import { client } from "../core/client.ts";
import { runJob } from "../core/jobs.ts";
import { showHint, showOutcome } from "../core/notices.ts";
import { shown } from "../core/project.ts";
import { DialogForm, openDialog } from "../parts/dialog.tsx";
import { Scroller } from "../parts/layout.tsx";
import { StatusMark, TripletLine } from "../parts/triplet-line.tsx";

export async function applyBulkEdit(edit: BulkEdit): Promise<void> {
  const update = await runJob("Bulk edit", (options) => client.triplets.bulk(edit, options));
  if (!update) return;
  await shown(Promise.resolve(update));
  if (update.changed > 1) showOutcome(`Changed ${counted(update.changed, "triplet")}`, "One undo takes it all back.");
}

/** Shows what a bulk edit would change, and makes it if the user agrees. Commands await it, so no key agrees unseen. */
export async function previewBulkEdit(edit: BulkEdit): Promise<void> {
  const preview = await runJob("Preview", (options) => client.triplets.preview(edit, options));
  if (!preview) return;
  if (preview.total === 0) return showHint("That would change nothing.");
  openDialog({
    title: `Change ${counted(preview.total, "triplet")}?`,
    width: 760,
    content: (
      <DialogForm submitLabel="Change them" focusSubmit onSubmit={() => void applyBulkEdit(edit)}>
        <Rows preview={preview} />
      </DialogForm>
    ),
  });
}

function Rows({ preview: { total, items } }: { readonly preview: BulkPreview }): ReactNode {
  return (
    <Stack gap={0} mah="55vh" mx={-16}>
      <Scroller label="The triplets as they would be">
        {items.map(({ sentence, triplet }, index) => (
          <div key={index}>
            <StatusMark status={triplet.status} /> <TripletLine triplet={triplet} />
            <Text size="xs" c="dimmed" mb="xs" ml={90} dir="auto" lineClamp={2}>
              {sentence.text}
            </Text>
          </div>
        ))}
        {total > items.length && <Text size="sm">…and {counted(total - items.length, "more triplet")}.</Text>}
      </Scroller>
    </Stack>
  );
}
