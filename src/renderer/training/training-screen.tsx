import { Badge, Button, Table } from "@mantine/core";
import type { ReactNode } from "react";
import { STARTER } from "../../shared/extractor-version.ts";
import { CommandButton } from "../commands/command-button.tsx";
import { perform } from "../commands/run.ts";
import { client } from "../core/client.ts";
import { useProject } from "../core/project.ts";
import { Column, Page, Scroller } from "../parts/layout.tsx";
import { counted, formatTime } from "../parts/wording.ts";
import { describeOutcome, useIsRetraining } from "./commands.ts";

export function TrainingScreen(): ReactNode {
  const { versions } = useProject((summary) => summary.extractors);
  const isRetraining = useIsRetraining();
  return (
    <Page
      title="Training"
      description="Retraining learns from your decisions and makes a version. You can go back to any of them."
      actions={<CommandButton command="retrain-thoroughly" disabled={isRetraining} />}
    >
      <Column>
        <Scroller label="Versions">
          <Table verticalSpacing="sm">
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Version</Table.Th>
                <Table.Th>Made</Table.Th>
                <Table.Th>Trained on</Table.Th>
                <Table.Th>Outcome</Table.Th>
                <Table.Th w={110}>Use</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {versions.toReversed().map((version) => (
                <VersionRow key={version.id} id={version.id}>
                  <Table.Td>{formatTime(version.time)}</Table.Td>
                  <Table.Td>
                    {counted(version.trainedSentences, "sentence")}
                    {version.thorough && ", thoroughly"}, in {version.seconds.toFixed(0)} s
                  </Table.Td>
                  <Table.Td>{describeOutcome(version)}</Table.Td>
                </VersionRow>
              ))}
              <VersionRow id={STARTER}>
                <Table.Td colSpan={3} c="dimmed">
                  Comes with Tercet. Review some sentences and press Retrain to make your own.
                </Table.Td>
              </VersionRow>
            </Table.Tbody>
          </Table>
        </Scroller>
      </Column>
    </Page>
  );
}

function VersionRow({ id, children }: { readonly id: string; readonly children: ReactNode }): ReactNode {
  const isInUse = useProject((summary) => summary.extractors.current === id);
  return (
    <Table.Tr>
      <Table.Th scope="row">{id}</Table.Th>
      {children}
      <Table.Td>
        {isInUse ? (
          <Badge>In use</Badge>
        ) : (
          <Button
            size="compact-xs"
            variant="default"
            onClick={() => perform(() => client.training.restore({ version: id }))}
          >
            Use {id}
          </Button>
        )}
      </Table.Td>
    </Table.Tr>
  );
}
