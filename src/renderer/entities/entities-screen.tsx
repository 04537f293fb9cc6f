import { Button, Center, EmptyState } from "@mantine/core";
import { IconId } from "@tabler/icons-react";
import { keepPreviousData, useQuery, type UseQueryOptions } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { EntityView } from "../../shared/contract/entities.ts";
import type { Page as PageOf } from "../../shared/contract/views.ts";
import { formatNumber } from "../../shared/wording.ts";
import { queries } from "../core/client.ts";
import { useProject } from "../core/project.ts";
import { openDialog } from "../parts/dialog.tsx";
import { Column, ListButton, NameSearch, Note, Page } from "../parts/layout.tsx";
import { PagedList, pageOf, type Paging } from "../parts/paged-list.tsx";
import { EntityDetails } from "./entity-details.tsx";
import { TermListForm } from "./term-list-form.tsx";

export function EntitiesScreen(): ReactNode {
  const terms = useProject((summary) => summary.terms);
  const [name, setName] = useState("");
  const [chosen, setChosen] = useState<{ readonly id: string; readonly row: number }>();
  const query = (paging: Paging): UseQueryOptions<PageOf<EntityView>> =>
    queries.entities.list.queryOptions({ input: { ...paging, name } });
  const page = useQuery({ ...query(pageOf(chosen?.row ?? 0)), placeholderData: keepPreviousData }).data;
  const entity = page?.items.find(({ id }) => id === chosen?.id) ?? page?.items[0];
  return (
    <Page
      title="Entities"
      description="An entity gathers the mentions of one thing, across documents, into one node of the graph."
      actions={
        <Button
          size="xs"
          variant="default"
          onClick={() => openDialog({ title: "Term list", content: <TermListForm />, width: 640 })}
        >
          Term list ({formatNumber(terms)})
        </Button>
      }
    >
      <Column width={300}>
        <NameSearch
          label="Find by name, alias or id"
          onSearch={(text) => {
            setName(text);
            setChosen(undefined);
          }}
        />
        <PagedList
          label="Entities"
          query={query}
          rowHeight={36}
          row={({ id, name: entityName, mentions }, row) => (
            <ListButton
              isCurrent={id === entity?.id}
              detail={formatNumber(mentions)}
              onClick={() => setChosen({ id, row })}
            >
              {entityName}
            </ListButton>
          )}
          empty={name && <Note>No entity has that name.</Note>}
        />
      </Column>
      <Column>
        {entity && <EntityDetails key={entity.id} entity={entity} />}
        {page?.total === 0 && !name && (
          <Center flex={1}>
            <EmptyState
              icon={<IconId />}
              title="No entities yet"
              description="While reviewing, press E to link a mention, or Shift+E to merge variants of a name."
            />
          </Center>
        )}
      </Column>
    </Page>
  );
}
