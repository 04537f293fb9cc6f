import { ActionIcon, Button, Table, Text } from "@mantine/core";
import { IconPencil, IconPlus, IconTrash } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { SchemaList } from "../../shared/schema.ts";
import { counted } from "../../shared/wording.ts";
import { CommandButton } from "../commands/command-button.tsx";
import { hotkeyChord } from "../commands/hotkeys.ts";
import { queries } from "../core/client.ts";
import { useProject } from "../core/project.ts";
import { openDialog } from "../parts/dialog.tsx";
import { KeyCap } from "../parts/key-cap.tsx";
import { Column, Note, Page, Scroller } from "../parts/layout.tsx";
import { Section } from "../parts/section.tsx";
import { NameTag } from "../parts/triplet-line.tsx";
import { DefinitionForm } from "./definition-form.tsx";
import { type AnyDefinition, NOUNS, summarise } from "./definitions.ts";
import { PhraseList } from "./phrase-list.tsx";
import { RemovalForm } from "./removal-form.tsx";

export function LabelsScreen(): ReactNode {
  return (
    <Page
      title="Labels"
      description="The labels, entity types and attributes of this project. Every change can be undone."
    >
      <Column>
        <Scroller label="Definitions">
          <Definitions
            list="labels"
            title="Relation labels"
            empty="None yet. Type a few names, such as “employer” or “causes”, and the suggestions use them at once."
          />
          <Definitions
            list="types"
            title="Entity types"
            empty="None yet. A type, such as “person”, says what a mention is and which labels fit it."
          />
          <Definitions
            list="attributes"
            title="Attributes"
            empty="None yet. An attribute, such as “negated” or a date, says more about a triplet or a mention."
          />
          <PhraseList />
        </Scroller>
      </Column>
    </Page>
  );
}

interface DefinitionsProps {
  readonly list: SchemaList;
  readonly title: string;
  readonly empty: string;
}

function Definitions({ list, title, empty }: DefinitionsProps): ReactNode {
  const schema = useProject((summary) => summary.schema);
  const usage = useQuery(queries.schema.usage.queryOptions()).data?.[list];
  const definitions: readonly AnyDefinition[] = schema[list];
  const open = (definition?: AnyDefinition): void =>
    openDialog({
      title: `${definition ? "Edit the" : "New"} ${NOUNS[list]}`,
      content: <DefinitionForm list={list} original={definition} />,
    });
  return (
    <Section
      title={title}
      actions={
        <>
          {list === "labels" && <CommandButton command="teach-label" />}
          {list === "labels" && <CommandButton command="add-labels" variant="filled" />}
          <Button size="xs" variant="default" leftSection={<IconPlus size={14} />} onClick={() => open()}>
            New {NOUNS[list]}
          </Button>
        </>
      }
    >
      {definitions.length === 0 && <Note>{empty}</Note>}
      <Table layout="fixed">
        <Table.Tbody>
          {definitions.map((definition) => {
            const { name } = definition;
            const uses = usage && (usage.find(({ value }) => value === name)?.count ?? 0);
            const remove = (): void =>
              openDialog({ title: `Delete “${name}”?`, content: <RemovalForm list={list} name={name} uses={uses!} /> });
            return (
              <Table.Tr key={name}>
                <Table.Th scope="row" w={240} fw={550}>
                  {list === "attributes" ? name : <NameTag list={list} name={name} />}
                </Table.Th>
                <Table.Td w={80}>
                  <KeyCap chord={hotkeyChord(schema, list, name)} announced />
                </Table.Td>
                <Table.Td>
                  <Text size="sm" c="dimmed" lineClamp={2}>
                    {summarise(definition)}
                  </Text>
                </Table.Td>
                <Table.Td w={120} ta="right">
                  {uses !== undefined && counted(uses, "use")}
                </Table.Td>
                <Table.Td w={80} ta="right">
                  <ActionIcon
                    variant="subtle"
                    color="gray"
                    aria-label={`Edit ${name}`}
                    onClick={() => open(definition)}
                  >
                    <IconPencil size={16} />
                  </ActionIcon>
                  <ActionIcon
                    variant="subtle"
                    color="gray"
                    aria-label={`Delete ${name}`}
                    disabled={!usage}
                    onClick={remove}
                  >
                    <IconTrash size={16} />
                  </ActionIcon>
                </Table.Td>
              </Table.Tr>
            );
          })}
        </Table.Tbody>
      </Table>
    </Section>
  );
}
