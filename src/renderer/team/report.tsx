import { Button, Group, Stack, Text } from "@mantine/core";
import { commandById, type CommandId } from "../../shared/commands.ts";
import { handle } from "../commands/run.ts";
import { closeAndPerform, closeDialog, openDialog } from "../parts/dialog.tsx";

/** Says what a job did, and offers the command that comes `next`. */
export function showReport(title: string, lines: readonly string[], next?: CommandId): void {
  const content = (
    <Stack gap="xs">
      {lines.map((line) => (
        <Text key={line} size="sm" style={{ overflowWrap: "anywhere" }}>
          {line}
        </Text>
      ))}
      <Group justify="flex-end" mt="xs">
        <Button autoFocus data-autofocus onClick={() => (next ? closeAndPerform(() => handle(next)) : closeDialog())}>
          {next ? commandById(next).title : "Done"}
        </Button>
      </Group>
    </Stack>
  );
  openDialog({ title, content, width: 620 });
}
