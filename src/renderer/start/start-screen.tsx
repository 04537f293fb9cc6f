import { Button, CloseButton, Group, Text, Title } from "@mantine/core";
import { IconArrowLeft } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import icon from "../../../resources/icon.svg";
import { CommandButton } from "../commands/command-button.tsx";
import { perform } from "../commands/run.ts";
import { client, queries } from "../core/client.ts";
import { ImportCards } from "../documents/import-cards.tsx";
import { showScreen, useScreen } from "../frame/screen.ts";
import { ModelsScreen } from "../models/models-screen.tsx";
import { ListButton, Note, SectionTitle } from "../parts/layout.tsx";
import { formatTime } from "../parts/wording.ts";
import classes from "./start.module.css";

export function StartScreen(): ReactNode {
  return useScreen() === "models" ? <Models /> : <Welcome />;
}

function Models(): ReactNode {
  return (
    <main className={classes.models}>
      <Group px={20} pt="md" gap="xs">
        <img src={icon} alt="" width={26} height={26} />
        <Title order={1} size="h4" flex={1}>
          Tercet
        </Title>
        <Button
          variant="subtle"
          size="xs"
          leftSection={<IconArrowLeft size={16} />}
          onClick={() => showScreen("review")}
        >
          Back to the start
        </Button>
      </Group>
      <ModelsScreen />
    </main>
  );
}

function Welcome(): ReactNode {
  return (
    <main className={classes.start}>
      <div>
        <Group gap="lg" mb={32} wrap="nowrap">
          <img src={icon} alt="" width={64} height={64} />
          <div>
            <Title order={1}>Tercet</Title>
            <Text c="dimmed">Turn text into triplets, correct them, and retrain. Your text stays on this machine.</Text>
          </div>
        </Group>
        <ImportCards />
        <Group gap="xs" mt={28} mb={4}>
          <div style={{ flex: 1 }}>
            <SectionTitle>Recent projects</SectionTitle>
          </div>
          <CommandButton command="show-models" rightSection={null} />
          <CommandButton command="new-project" />
          <CommandButton command="open-project" />
        </Group>
        <RecentProjects />
      </div>
    </main>
  );
}

function RecentProjects(): ReactNode {
  const recent = useQuery(queries.projects.recent.queryOptions({ staleTime: 0 }));
  if (recent.data?.length === 0) return <Note>None yet. Any of the three ways above starts one.</Note>;
  const forget = async (folder: string): Promise<void> => {
    await client.projects.forget({ folder });
    await recent.refetch();
  };
  return recent.data?.map(({ folder, name, opened, missing }) => (
    <div key={folder} className={classes.recent}>
      <ListButton
        detail={missing ? "Moved or deleted" : formatTime(opened)}
        onClick={() => perform(() => client.projects.open({ folder }))}
      >
        <b>{name}</b> <span className={classes.folder}>{folder}</span>
      </ListButton>
      <CloseButton aria-label={`Remove ${name} from this list`} onClick={() => perform(() => forget(folder))} />
    </div>
  ));
}
