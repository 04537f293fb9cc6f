import { Alert, Center, EmptyState, Group, Table, Text, Title } from "@mantine/core";
import { IconPackage, IconUsersGroup } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Agreement, AgreementGroup, AgreementScores } from "../../shared/contract/team.ts";
import { describeDisputes, formatScore, MODE_NAMES } from "../../shared/team-wording.ts";
import { counted, formatNumber } from "../../shared/wording.ts";
import { CommandButton } from "../commands/command-button.tsx";
import { queries } from "../core/client.ts";
import { useProject } from "../core/project.ts";
import { Awaited, Column, Note, Page, Scroller } from "../parts/layout.tsx";
import { NameTag } from "../parts/triplet-line.tsx";

export function TeamScreen(): ReactNode {
  const agreement = useQuery(queries.team.agreement.queryOptions());
  return (
    <Page
      title="Team"
      description="Share the work without a server: hand out packages, merge them back, and settle where they differ."
      actions={
        <>
          <CommandButton command="split-project" flex="none" />
          <CommandButton command="merge-packages" flex="none" />
        </>
      }
    >
      <Column>
        <PackageNotice />
        <Awaited query={agreement}>
          {(data) => (data.annotators.length > 0 ? <Results {...data} /> : <Empty />)}
        </Awaited>
      </Column>
    </Page>
  );
}

function PackageNotice(): ReactNode {
  const assignment = useProject((summary) => summary.assignment);
  const folder = useProject((summary) => summary.folder);
  if (!assignment) return null;
  return (
    <Alert role="note" radius={0} flex="none" icon={<IconPackage />}>
      This is a work package for {assignment.annotator}. Only reviewed sentences count. To hand it in, close it and send
      the folder {folder}.
    </Alert>
  );
}

function Empty(): ReactNode {
  return (
    <Center flex={1}>
      <EmptyState
        icon={<IconUsersGroup />}
        title="Nothing has been merged yet"
        description="Split the project into work packages with some overlap. Once they are back, their agreement shows here."
      />
    </Center>
  );
}

function Results({ annotators, groups, disputed }: Agreement): ReactNode {
  return (
    <Scroller label="Agreement">
      <Group gap="sm" mt="sm">
        <Text fw={600}>{describeDisputes(disputed)}</Text>
        {disputed > 0 && <CommandButton command="adjudicate" variant="filled" />}
      </Group>
      <Note>
        Handed in: {annotators.map(({ name, sentences }) => `${name}, ${counted(sentences, "sentence")}`).join("; ")}.
      </Note>
      {groups.length === 0 ? (
        <Note>No sentence has been reviewed by two annotators, so there is no agreement to measure.</Note>
      ) : (
        <>
          {groups.map((group) => (
            <GroupTable key={group.mode} group={group} />
          ))}
          <Text size="xs" c="dimmed" mt="md" maw={860}>
            F1 compares the triplets of two annotators: 1 means that they gave the same. Kappa compares their labels on
            the pairs of mentions that both labelled: 0 is chance, and 1 is full agreement. All are measured on what was
            handed in, so resolving a disagreement does not raise them.
          </Text>
        </>
      )}
    </Scroller>
  );
}

function GroupTable({ group }: { readonly group: AgreementGroup }): ReactNode {
  const { mode, sentences, labelledPairs, labels, pairs } = group;
  return (
    <>
      <Title order={3} size="h5" mt="lg">
        {MODE_NAMES[mode]}
      </Title>
      <Note>
        {counted(sentences, "shared sentence")}, {counted(labelledPairs, "pair")} of mentions labelled by both
      </Note>
      <Table maw={860} layout="fixed" tabularNums aria-label={MODE_NAMES[mode]}>
        <Table.Thead>
          <Table.Tr>
            <Table.Td w="34%" />
            {["Triplets", "F1, exact", "F1, overlapping", "Kappa"].map((name) => (
              <Table.Th key={name} ta="end">
                {name}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          <Row scores={group}>
            <b>Overall</b>
          </Row>
          {pairs.map((pair, index) => (
            <Row key={index} scores={pair}>
              {pair.annotators.join(" and ")}
            </Row>
          ))}
          {labels.map((scores) => (
            <Row key={scores.label ?? ""} scores={scores}>
              {scores.label === null ? "No label" : <NameTag list="labels" name={scores.label} />}
            </Row>
          ))}
        </Table.Tbody>
      </Table>
    </>
  );
}

function Row({ scores, children }: { readonly scores: AgreementScores; readonly children: ReactNode }): ReactNode {
  const { triplets, exactF1, overlappingF1, kappa } = scores;
  return (
    <Table.Tr>
      <Table.Th scope="row" fw={400}>
        {children}
      </Table.Th>
      {[formatNumber(triplets), ...[exactF1, overlappingF1, kappa].map(formatScore)].map((cell, index) => (
        <Table.Td key={index} ta="end">
          {cell}
        </Table.Td>
      ))}
    </Table.Tr>
  );
}
