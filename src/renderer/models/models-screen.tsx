import { Alert, Badge, Button, Group, Table, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { ModelEntry, ModelList } from "../../shared/contract/models.ts";
import { formatMegabytes } from "../../shared/wording.ts";
import { CommandButtons } from "../commands/command-button.tsx";
import { queries } from "../core/client.ts";
import { useIsRunning } from "../core/jobs.ts";
import { JobProgress } from "../parts/job-progress.tsx";
import { Awaited, Column, Note, Page, Scroller } from "../parts/layout.tsx";
import { confirmRemoval, download, MODEL_JOB } from "./commands.tsx";

const STATES = { installed: "Installed", partial: "Incomplete", absent: "Not installed" };

const ACTIONS = {
  "load-model-folder": "Load a folder…",
  "load-model-bundle": "Load a bundle…",
  "save-model-bundle": "Save a bundle…",
};

/** It needs no project. */
export function ModelsScreen(): ReactNode {
  const list = useQuery(queries.models.list.queryOptions({ staleTime: 0 }));
  return (
    <Page
      title="Models"
      description="The pretrained models on this machine. Downloading them is Tercet's only use of the network."
      actions={<CommandButtons names={ACTIONS} />}
    >
      <Column>
        <JobProgress title={MODEL_JOB} />
        <Awaited query={list}>{(data) => <Models {...data} />}</Awaited>
      </Column>
    </Page>
  );
}

function Models({ folder, models, problem }: ModelList): ReactNode {
  return (
    <Scroller label="Models">
      {problem && <Alert color="orange">{problem}</Alert>}
      <Table verticalSpacing="sm" maw={1100} mb="sm">
        <Table.Thead>
          <Table.Tr>
            {["Model", "For", "Licence", "Size", "State", "Actions"].map((heading) => (
              <Table.Th key={heading}>{heading}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {models.map((model) => (
            <Row key={model.name} {...model} />
          ))}
        </Table.Tbody>
      </Table>
      <Note>
        They are kept in {folder}. For a machine that is never online, save a bundle on one that has the models and load
        it there.
      </Note>
    </Scroller>
  );
}

function Row(model: ModelEntry): ReactNode {
  const { name, use, repository, licence, state, bytes, bytesOnDisk } = model;
  const button = { size: "compact-xs", variant: "default", disabled: useIsRunning(MODEL_JOB) };
  return (
    <Table.Tr>
      <Table.Th scope="row">
        {name}
        <Detail>{repository}</Detail>
      </Table.Th>
      <Table.Td>{use}</Table.Td>
      <Table.Td>{licence ?? "See its source"}</Table.Td>
      <Table.Td>
        {formatMegabytes(bytes)}
        {state !== "absent" && bytesOnDisk !== bytes && <Detail>{formatMegabytes(bytesOnDisk)} on disk</Detail>}
      </Table.Td>
      <Table.Td>
        <Badge variant={state === "installed" ? "light" : "default"} tt="none">
          {STATES[state]}
        </Badge>
      </Table.Td>
      <Table.Td>
        <Group gap={6} wrap="nowrap">
          {repository && state !== "installed" && (
            <Button {...button} aria-label={`Download ${name}`} onClick={() => download(model)}>
              Download
            </Button>
          )}
          {state !== "absent" && (
            <Button {...button} aria-label={`Remove ${name}`} onClick={() => confirmRemoval(model)}>
              Remove
            </Button>
          )}
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}

function Detail({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <Text size="xs" c="dimmed">
      {children}
    </Text>
  );
}
