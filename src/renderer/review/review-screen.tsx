import { Center, EmptyState, Loader, Stack, Text } from "@mantine/core";
import { IconFileText, IconSearchOff } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { counted } from "../../shared/wording.ts";
import { CommandButton } from "../commands/command-button.tsx";
import { useProject } from "../core/project.ts";
import { ImportCards } from "../documents/import-cards.tsx";
import { FilterBar } from "../filter/filter-bar.tsx";
import { QueueList } from "./queue-list.tsx";
import { useQueue } from "./queue.ts";
import classes from "./review.module.css";
import { SentenceEditor } from "./sentence-editor.tsx";
import { SidePanel } from "./side-panel.tsx";

export function ReviewScreen(): ReactNode {
  const isEmpty = useProject(({ counts }) => counts.sentences === 0);
  const matches = useQueue((queue) => queue.matches);
  if (isEmpty) {
    return (
      <Center h="100%" p="xl">
        <Stack gap="xl" maw={780} flex={1}>
          <EmptyState icon={<IconFileText />} title="No text yet" description="Import some, and suggestions follow." />
          <ImportCards />
        </Stack>
      </Center>
    );
  }
  return (
    <>
      <FilterBar>
        {matches !== undefined && (
          <Text size="xs" c="dimmed" component="output">
            {counted(matches, "sentence")} found
          </Text>
        )}
      </FilterBar>
      <Columns />
    </>
  );
}

function Columns(): ReactNode {
  const state = useQueue(({ sentences, cursor }) =>
    !sentences ? "loading" : cursor === undefined ? "empty" : "ready",
  );
  if (state === "ready") {
    return (
      <div className={classes.columns}>
        <QueueList />
        <SentenceEditor />
        <SidePanel />
      </div>
    );
  }
  return (
    <Center flex={1}>
      {state === "loading" ? (
        <Loader aria-hidden />
      ) : (
        <EmptyState icon={<IconSearchOff />} title="No sentence passes the filter">
          <CommandButton command="clear-filter" />
        </EmptyState>
      )}
    </Center>
  );
}
