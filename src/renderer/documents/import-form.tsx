import { Alert, Checkbox, Group, Loader, NativeSelect, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { FilePreview, ImportPreview, ImportRequest, Source } from "../../shared/contract/documents.ts";
import { IMPORT_FORMATS, type ImportFormat, OFFSET_UNITS, type OffsetUnit } from "../../shared/formats.ts";
import { previewHeadline } from "../../shared/import-wording.ts";
import type { Sentence } from "../../shared/sentence.ts";
import { counted } from "../../shared/wording.ts";
import { client } from "../core/client.ts";
import { DialogForm } from "../parts/dialog.tsx";
import { TripletLine } from "../parts/triplet-line.tsx";
import classes from "./documents.module.css";
import { importSources } from "./import.tsx";
import { RemarkList } from "./remark-list.tsx";
import { useAnswer } from "./use-answer.ts";

const { preview } = client.documents;

const REVIEWED = [
  { value: "", label: "As the format says" },
  { value: "true", label: "Reviewed" },
  { value: "false", label: "Not reviewed" },
];

function choices(table: Readonly<Record<string, string>>): { value: string; label: string }[] {
  return Object.entries(table).map(([value, label]) => ({ value, label }));
}

/** Shows how some files would be read, lets the user change that, and imports them. */
export function ImportForm({
  sources,
  projectName,
}: {
  readonly sources: Source[];
  readonly projectName: string;
}): ReactNode {
  const [request, setRequest] = useState<ImportRequest>({ sources });
  const change = (changes: Partial<ImportRequest>): void => setRequest({ ...request, ...changes });
  const { value: seen, fault, isCurrent } = useAnswer(preview, request);
  const faults = fault ? [fault] : (seen?.files.flatMap((file) => file.fault ?? []) ?? []);
  const formats = new Set(seen?.files.flatMap(({ format }) => format ?? []));
  const detected = [...formats].map((format) => IMPORT_FORMATS[format]).join(", ");
  const hasColumns = seen && (seen.columns.length > 1 || seen.textColumn === undefined) && seen.columns.length > 0;

  return (
    <DialogForm
      submitLabel="Import"
      focusSubmit
      disabled={isCurrent && faults.length > 0}
      onSubmit={() => importSources(request, projectName)}
    >
      <Group grow align="end" gap="xs">
        <NativeSelect
          label="Format"
          value={request.format ?? ""}
          data={[
            { value: "", label: detected && !request.format ? `Detected: ${detected}` : "Detect" },
            ...choices(IMPORT_FORMATS),
          ]}
          onChange={({ currentTarget: { value } }) =>
            change({ format: (value as ImportFormat) || undefined, textColumn: undefined })
          }
        />
        {hasColumns && (
          <NativeSelect
            label="Text column"
            value={request.textColumn ?? seen.textColumn ?? ""}
            data={[
              ...(seen.textColumn === undefined ? [{ value: "", label: "None" }] : []),
              ...seen.columns.filter(Boolean),
            ]}
            onChange={({ currentTarget: { value } }) => change({ textColumn: value || undefined })}
          />
        )}
        {formats.has("doccano") && (
          <NativeSelect
            label="Offsets count"
            value={request.offsets ?? "utf-16"}
            data={choices(OFFSET_UNITS)}
            onChange={({ currentTarget: { value } }) => change({ offsets: value as OffsetUnit })}
          />
        )}
        <NativeSelect
          label="Sentences arrive"
          value={String(request.reviewed ?? "")}
          data={REVIEWED}
          onChange={({ currentTarget: { value } }) => change({ reviewed: value ? value === "true" : undefined })}
        />
      </Group>
      {faults.length > 0 && (
        <Alert color="red" title="This cannot be imported as it is" className={classes.wrapped}>
          {faults.slice(0, 3).map((message) => (
            <div key={message}>{message}</div>
          ))}
        </Alert>
      )}
      <output aria-busy={!isCurrent} className={classes.outcome}>
        {!isCurrent && <Loader size="xs" aria-label="Reading" />}
        {seen && faults.length === 0 && <Summary preview={seen} />}
      </output>
      {seen && seen.samples.length > 0 && faults.length === 0 && (
        <section className={classes.box} data-tall aria-label="Samples" tabIndex={0}>
          {seen.samples.map((sentence) => (
            <Sample key={`${sentence.document}:${sentence.start}:${sentence.triplets[0]?.id}`} sentence={sentence} />
          ))}
        </section>
      )}
      {seen && <RemarkList remarks={seen} />}
      {(faults.length > 0 || request.skipFaulty || seen?.isWhole === false) && (
        <Checkbox
          label="Leave out what cannot be read, and list it"
          description="Otherwise one faulty record stops the whole import."
          checked={request.skipFaulty ?? false}
          onChange={({ currentTarget: { checked } }) => change({ skipFaulty: checked })}
        />
      )}
    </DialogForm>
  );
}

function namesOf(files: readonly FilePreview[], count: number): string {
  const names = files.slice(0, 3).map(({ name }) => name);
  return count > names.length ? `${counted(count, "file")}: ${names.join(", ")}, …` : names.join(", ");
}

function Summary({ preview: seen }: { readonly preview: ImportPreview }): ReactNode {
  const { labels } = seen;
  return (
    <div className={classes.wrapped}>
      <Text size="sm" fw={600}>
        {previewHeadline(seen)}
      </Text>
      <Text size="sm" c="dimmed">
        From {namesOf(seen.files, seen.fileCount)}
      </Text>
      {labels.length > 0 && (
        <Text size="sm" c="dimmed" lineClamp={2}>
          Labels: {labels.slice(0, 40).join(", ")}
          {labels.length > 40 && ", …"}
        </Text>
      )}
    </div>
  );
}

function Sample({ sentence: { text, triplets, mentions } }: { readonly sentence: Sentence }): ReactNode {
  return (
    <div className={classes.sample}>
      <div dir="auto">{text.slice(0, 1000)}</div>
      {triplets.slice(0, 3).map((triplet) => (
        <div key={triplet.id}>
          <TripletLine
            triplet={{
              ...triplet,
              label: undefined,
              relation: triplet.relation ?? { text: triplet.label!, spans: [] },
            }}
          />
        </div>
      ))}
      {triplets.length === 0 && mentions.length > 0 && (
        <Text size="sm" c="dimmed">
          Mentions: {mentions.map((mention) => mention.text).join(" · ")}
        </Text>
      )}
    </div>
  );
}
