import { Box, Button, Group, TagsInput, Text, TextInput, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { EntityView } from "../../shared/contract/entities.ts";
import { counted } from "../../shared/wording.ts";
import { perform, runCommand } from "../commands/run.ts";
import { client, queries } from "../core/client.ts";
import { runJob } from "../core/jobs.ts";
import { setFilter } from "../filter/filter.ts";
import { choose } from "../parts/chooser.tsx";
import { DialogForm, openDialog } from "../parts/dialog.tsx";
import { Note, SectionTitle } from "../parts/layout.tsx";
import { PagedList } from "../parts/paged-list.tsx";
import { SentenceLink } from "../parts/sentence-link.tsx";

const SMALL = { size: "xs", variant: "default", flex: "none" } as const;

function merge(other: string, into: string): void {
  void runJob("Merge", (options) => client.entities.merge({ entities: [other], into }, options));
}

function chooseToMerge(entity: EntityView): void {
  choose({
    title: `Merge another entity into “${entity.name}”`,
    choices: [],
    search: async (name) =>
      (await client.entities.list({ name, offset: 0, limit: 20 })).items
        .filter(({ id }) => id !== entity.id)
        .map((other) => ({ name: other.name, detail: other.externalId, onChoose: () => merge(other.id, entity.id) })),
  });
}

export function EntityDetails({ entity }: { readonly entity: EntityView }): ReactNode {
  const similar = useQuery(queries.entities.similar.queryOptions({ input: { entity: entity.id } })).data ?? [];
  const review = (): void => {
    setFilter({ entity: entity.id });
    runCommand("show-review");
  };
  return (
    <>
      <Box px={20} pt="md">
        <Group gap="xs" wrap="nowrap">
          <Title order={3} size="h5" flex={1}>
            {entity.name}
          </Title>
          <Button {...SMALL} onClick={() => openDialog({ title: "Entity", content: <EntityForm entity={entity} /> })}>
            Edit
          </Button>
          <Button {...SMALL} onClick={() => chooseToMerge(entity)}>
            Merge with…
          </Button>
          <Button {...SMALL} onClick={review}>
            Review its sentences
          </Button>
        </Group>
        <Note>{[entity.externalId, ...entity.aliases].filter(Boolean).join(" · ")}</Note>
        {similar.length > 0 && <SectionTitle>May be the same</SectionTitle>}
        {similar.slice(0, 5).map((other) => (
          <Group key={other.id} gap="xs" mb={4}>
            <Text size="sm">
              {other.name} ({counted(other.mentions, "mention")})
            </Text>
            <Button {...SMALL} size="compact-xs" onClick={() => merge(other.id, entity.id)}>
              Merge
            </Button>
          </Group>
        ))}
        <SectionTitle>{counted(entity.mentions, "mention")}</SectionTitle>
      </Box>
      <PagedList
        label="Mentions"
        query={(paging) => queries.entities.mentions.queryOptions({ input: { ...paging, entity: entity.id } })}
        rowHeight={37}
        row={(mention) => (
          <Group gap="xs" wrap="nowrap" pl={8} pr={20}>
            <SentenceLink sentence={mention.sentence} highlight={mention.spans} />
            <Button
              {...SMALL}
              size="compact-xs"
              onClick={() => perform(() => client.entities.link({ mentions: [mention] }))}
            >
              Split off
            </Button>
          </Group>
        )}
        empty={<Note>No mention is linked to it.</Note>}
      />
    </>
  );
}

function EntityForm({ entity }: { readonly entity: EntityView }): ReactNode {
  const [name, setName] = useState(entity.name);
  const [aliases, setAliases] = useState(entity.aliases);
  const [externalId, setExternalId] = useState(entity.externalId ?? "");
  return (
    <DialogForm
      submitLabel="Save"
      disabled={name.trim() === ""}
      onSubmit={() => client.entities.put({ id: entity.id, name, aliases, externalId: externalId.trim() || undefined })}
    >
      <TextInput label="Name" data-autofocus value={name} onChange={(event) => setName(event.currentTarget.value)} />
      <TagsInput label="Aliases" splitChars={[]} value={aliases} onChange={setAliases} />
      <TextInput
        label="External id"
        value={externalId}
        onChange={(event) => setExternalId(event.currentTarget.value)}
      />
    </DialogForm>
  );
}
