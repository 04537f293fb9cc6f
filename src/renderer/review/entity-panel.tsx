import { Button, Group, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { perform } from "../commands/run.ts";
import { queries } from "../core/client.ts";
import { useCore } from "../core/project.ts";
import { Note, Scroller, SectionTitle } from "../parts/layout.tsx";
import { acceptProposal, namesIn } from "./mention-commands.ts";
import type { PanelProps } from "./panel.ts";

/** Names in this document that seem to be one thing. */
export function EntityPanel({ sentence }: PanelProps): ReactNode {
  const revision = useCore((core) => core.revision);
  const options = queries.entities.proposals.queryOptions({ input: { sentence: sentence.key } });
  const proposals = useQuery({
    ...options,
    queryKey: [...options.queryKey, revision],
    placeholderData: keepPreviousData,
  });
  return (
    <Scroller label="Proposed merges">
      <SectionTitle>Proposed merges</SectionTitle>
      {proposals.data?.length === 0 && (
        <Note>None in this document. Variants of a name show here once their triplets are accepted.</Note>
      )}
      {proposals.data?.map((proposal, index) => (
        <Group key={index} gap="xs" wrap="nowrap" py={6}>
          <div style={{ flex: 1 }}>
            <Text size="sm" fw={600}>
              {proposal.name}
            </Text>
            <Text size="xs" c="dimmed">
              {namesIn(proposal)}
            </Text>
          </div>
          <Button size="xs" variant="default" onClick={() => perform(() => acceptProposal(proposal))}>
            Merge
          </Button>
        </Group>
      ))}
      <Note>To say who a pronoun stands for, select it and press E.</Note>
    </Scroller>
  );
}
