import { SimpleGrid, Text, ThemeIcon, UnstyledButton } from "@mantine/core";
import { IconBook2, IconClipboardText, IconFileUpload } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { runCommand } from "../commands/run.ts";
import classes from "./documents.module.css";

const WAYS = [
  {
    command: "open-sample",
    Icon: IconBook2,
    title: "Open the sample corpus",
    detail: "Five short texts to try it on.",
  },
  { command: "paste-text", Icon: IconClipboardText, title: "Paste text", detail: "An article, a report, your notes." },
  {
    command: "import-files",
    Icon: IconFileUpload,
    title: "Drop or choose files",
    detail: "Text, PDF, tables or annotations.",
  },
] as const;

/** The three ways to bring text in. */
export function ImportCards(): ReactNode {
  return (
    <SimpleGrid cols={3}>
      {WAYS.map(({ command, Icon, title, detail }) => (
        <UnstyledButton key={command} className={classes.card} onClick={() => runCommand(command)}>
          <ThemeIcon variant="light" size={40} mb="sm">
            <Icon size={22} stroke={1.7} />
          </ThemeIcon>
          <Text fw={600}>{title}</Text>
          <Text size="sm" c="dimmed">
            {detail}
          </Text>
        </UnstyledButton>
      ))}
    </SimpleGrid>
  );
}
