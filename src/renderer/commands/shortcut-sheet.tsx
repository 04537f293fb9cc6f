import { Box, Group, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { COMMANDS } from "../../shared/commands.ts";
import { KeyCap } from "../parts/key-cap.tsx";

const GROUPS = Map.groupBy(
  COMMANDS.filter(({ keys }) => keys),
  ({ group }) => group,
);

export function ShortcutSheet(): ReactNode {
  return (
    <Box style={{ columns: "300px", columnGap: 36 }}>
      {Array.from(GROUPS, ([group, commands]) => (
        <Box key={group} component="section" pb="md" style={{ breakInside: "avoid" }}>
          <Title order={3} size="sm" mb={4}>
            {group}
          </Title>
          {commands.map(({ id, title, keys }) => (
            <Group key={id} gap={4} wrap="nowrap" py={2}>
              <Text size="xs" flex={1}>
                {title}
              </Text>
              {keys!.map((chord) => (
                <KeyCap key={chord} chord={chord} announced />
              ))}
            </Group>
          ))}
        </Box>
      ))}
    </Box>
  );
}
