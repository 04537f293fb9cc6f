import { ActionIcon, Checkbox, Progress, Text } from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import type { DocumentView } from "../../shared/contract/documents.ts";
import { counted, formatNumber } from "../../shared/wording.ts";
import { CommandButton } from "../commands/command-button.tsx";
import { perform } from "../commands/run.ts";
import { client, queries } from "../core/client.ts";
import { runJob } from "../core/jobs.ts";
import { useProject } from "../core/project.ts";
import { DialogForm, openDialog } from "../parts/dialog.tsx";
import { Column, ListButton, NameSearch, Note, Page } from "../parts/layout.tsx";
import { PagedList } from "../parts/paged-list.tsx";
import { openSentence } from "../review/editor.ts";
import classes from "./documents.module.css";

export function DocumentsScreen(): ReactNode {
  const counts = useProject((summary) => summary.counts);
  const [name, setName] = useState("");
  return (
    <Page
      title="Documents"
      description={`${counted(counts.documents, "document")} with ${counted(counts.sentences, "sentence")}`}
      actions={
        <>
          <NameSearch label="Find by name" onSearch={setName} />
          <CommandButton command="import-files" />
          <CommandButton command="import-folder" />
        </>
      }
    >
      <Column>
        <PagedList
          label="Documents"
          query={(paging) => queries.documents.list.queryOptions({ input: { ...paging, name } })}
          rowHeight={41}
          row={(document) => <DocumentRow document={document} />}
          empty={<Note>{name ? "No document has that in its name." : "Drop files here to import them."}</Note>}
        />
      </Column>
    </Page>
  );
}

function DocumentRow({ document }: { readonly document: DocumentView }): ReactNode {
  const { name, first, sentences, reviewed, metadata = {} } = document;
  const details = Object.entries(metadata).map(
    ([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  return (
    <div className={classes.row}>
      <ListButton
        detail={`${formatNumber(reviewed)} of ${formatNumber(sentences)} reviewed`}
        onClick={() => perform(() => openSentence({ sentence: first }))}
      >
        <b>{name}</b> <span className={classes.metadata}>{details.join(" · ").slice(0, 200)}</span>
      </ListButton>
      <Progress w={120} size="sm" flex="none" value={(100 * reviewed) / sentences} aria-label="Reviewed" />
      <ActionIcon
        variant="subtle"
        color="gray"
        aria-label={`Purge ${name}`}
        title="Purge"
        onClick={() => openDialog({ title: `Purge “${name}”?`, content: <PurgeForm id={document.id} /> })}
      >
        <IconTrash size={16} />
      </ActionIcon>
    </div>
  );
}

function PurgeForm({ id }: { readonly id: string }): ReactNode {
  const [isSure, setSure] = useState(false);
  return (
    <DialogForm
      submitLabel="Purge for good"
      danger
      disabled={!isSure}
      onSubmit={() => void runJob("Purge", (options) => client.documents.purge({ document: id }, options))}
    >
      <Text size="sm">
        This erases the document's text and annotations from the project's folder. Since they may hold its text or have
        learnt from it, the undo history, the backups, the project's extractor versions and the examples written from it
        are erased too.
      </Text>
      <Checkbox
        label="I understand that this cannot be undone"
        checked={isSure}
        onChange={(event) => setSure(event.currentTarget.checked)}
      />
    </DialogForm>
  );
}
