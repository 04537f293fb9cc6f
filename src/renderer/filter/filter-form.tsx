import { Autocomplete, Checkbox, Group, Input, NativeSelect, NumberInput, Select, SimpleGrid } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Origin, Status } from "../../shared/decision.ts";
import type { Filter } from "../../shared/filter.ts";
import { queries } from "../core/client.ts";
import { useProject } from "../core/project.ts";
import { DialogForm } from "../parts/dialog.tsx";
import { SectionTitle } from "../parts/layout.tsx";
import { setFilter, useFilter } from "./filter.ts";

interface FieldsProps {
  readonly filter: Filter;
  readonly change: (change: Filter) => void;
}

export function FilterForm(): ReactNode {
  const [filter, setDraft] = useState(useFilter.getState());
  const change = (part: Filter): void => setDraft({ ...filter, ...part });
  return (
    <DialogForm submitLabel="Apply" onSubmit={() => setFilter(filter)}>
      <SimpleGrid cols={2} spacing="xl" tabIndex={-1} data-autofocus style={{ outline: 0 }}>
        <div>
          <SectionTitle>Triplets</SectionTitle>
          <TripletFields filter={filter} change={change} />
        </div>
        <div>
          <SectionTitle>Sentences</SectionTitle>
          <SentenceFields filter={filter} change={change} />
        </div>
      </SimpleGrid>
    </DialogForm>
  );
}

interface OneOfProps<Value> {
  readonly label: string;
  readonly options: readonly (readonly [name: string, value: Value])[];
  readonly value: Value | undefined;
  readonly onChange: (value: Value | undefined) => void;
}

function OneOf<Value>({ label, options, value, onChange }: OneOfProps<Value>): ReactNode {
  return (
    <NativeSelect
      size="xs"
      label={label}
      data={[{ value: "-1", label: "Any" }, ...options.map(([name], index) => ({ value: String(index), label: name }))]}
      value={String(options.findIndex((option) => option[1] === value))}
      onChange={(event) => onChange(options[Number(event.currentTarget.value)]?.[1])}
    />
  );
}

interface SomeOfProps<Value> {
  readonly label: string;
  readonly options: readonly Value[];
  readonly value: Value[] | undefined;
  readonly onChange: (value: Value[] | undefined) => void;
}

/** With nothing ticked, anything passes. */
function SomeOf<Value extends string>({ label, options, value = [], onChange }: SomeOfProps<Value>): ReactNode {
  return (
    <Checkbox.Group
      size="xs"
      label={label}
      value={value}
      onChange={(ticked) => onChange(ticked.length > 0 ? ticked : undefined)}
    >
      <Group gap="6px 14px" mt={4}>
        {options.map((option) => (
          <Checkbox size="xs" key={option} value={option} label={option} />
        ))}
      </Group>
    </Checkbox.Group>
  );
}

function named<Name extends string>(names: readonly Name[]): [string, Name][] {
  return names.map((name) => [name, name]);
}

function TripletFields({ filter, change }: FieldsProps): ReactNode {
  const schema = useProject((summary) => summary.schema);
  const facets = useQuery(queries.triplets.facets.queryOptions());
  const [low, high] = filter.confidence ?? [0, 1];
  const setConfidence = (from: number, to: number): void =>
    change({ confidence: from === 0 && to === 1 ? undefined : [from, to] });
  const percent = { size: "xs", min: 0, max: 100, suffix: "%", hideControls: true, flex: 1 };
  return (
    <SimpleGrid cols={1} verticalSpacing="xs">
      <SomeOf label="Status" options={Status.options} value={filter.status} onChange={(status) => change({ status })} />
      <OneOf<string | null>
        label="Label"
        options={[["No label", null], ...named(schema.labels.map(({ name }) => name))]}
        value={filter.label}
        onChange={(label) => change({ label })}
      />
      <Autocomplete
        size="xs"
        label="Relation phrase"
        limit={20}
        data={facets.data?.relations.map(({ value }) => value)}
        value={filter.relation ?? ""}
        onChange={(relation) => change({ relation })}
      />
      <SomeOf label="Origin" options={Origin.options} value={filter.origin} onChange={(origin) => change({ origin })} />
      <AttributeFields filter={filter} change={change} />
      <Group gap="xs">
        <NumberInput
          {...percent}
          label="Confidence from"
          defaultValue={Math.round(low * 100)}
          onChange={(value) => setConfidence(Number(value) / 100, high)}
        />
        <NumberInput
          {...percent}
          label="Confidence up to"
          defaultValue={Math.round(high * 100)}
          onChange={(value) => setConfidence(low, value === "" ? 1 : Number(value) / 100)}
        />
      </Group>
    </SimpleGrid>
  );
}

function AttributeFields({ filter: { attribute }, change }: FieldsProps): ReactNode {
  const attributes = useProject((summary) => summary.schema.attributes).filter(({ target }) => target !== "mention");
  const defined = attributes.find(({ name }) => name === attribute?.name);
  return (
    <Group gap="xs" grow>
      <OneOf
        label="Attribute"
        options={named(attributes.map(({ name }) => name))}
        value={attribute?.name}
        onChange={(name) => change({ attribute: name === undefined ? undefined : { name } })}
      />
      <Autocomplete
        size="xs"
        label="Attribute value"
        placeholder="Any"
        disabled={!defined || defined.kind === "flag"}
        data={defined?.choices}
        value={String(attribute?.value ?? "")}
        onChange={(value) => change({ attribute: { name: defined!.name, value: value || undefined } })}
      />
    </Group>
  );
}

const MARKS = [
  ["flagged", "A flag or a note"],
  ["hasTerm", "A term of the term list"],
  ["disputed", "A disagreement between annotators"],
] as const;

function SentenceFields({ filter, change }: FieldsProps): ReactNode {
  const [name, setName] = useState("");
  const documents = useQuery(
    queries.documents.list.queryOptions({ input: { offset: 0, limit: 50, name }, placeholderData: keepPreviousData }),
  );
  const metadata = useQuery(queries.triplets.facets.queryOptions()).data?.metadata ?? [];
  const key = filter.metadata?.key;
  return (
    <SimpleGrid cols={1} verticalSpacing="xs">
      <OneOf
        label="Review"
        options={[
          ["Not reviewed", false],
          ["Reviewed", true],
        ]}
        value={filter.reviewed}
        onChange={(reviewed) => change({ reviewed })}
      />
      <Select
        size="xs"
        label="Document"
        placeholder="Any"
        searchable
        clearable
        data={documents.data?.items.map((document) => ({ value: document.id, label: document.name }))}
        value={filter.document ?? null}
        onSearchChange={setName}
        onChange={(document) => change({ document: document ?? undefined })}
      />
      <OneOf
        label="Metadata"
        options={named(metadata.map((facet) => facet.key))}
        value={key}
        onChange={(chosen) => change({ metadata: chosen === undefined ? undefined : { key: chosen } })}
      />
      <Autocomplete
        size="xs"
        label="Metadata value"
        disabled={key === undefined}
        data={metadata.find((facet) => facet.key === key)?.values.map(({ value }) => value)}
        value={filter.metadata?.value ?? ""}
        onChange={(value) => change({ metadata: { key: key!, value: value || undefined } })}
      />
      <Input.Label size="xs">Only sentences with</Input.Label>
      {MARKS.map(([mark, label]) => (
        <Checkbox
          key={mark}
          size="xs"
          label={label}
          checked={filter[mark] ?? false}
          onChange={(event) => change({ [mark]: event.currentTarget.checked || undefined })}
        />
      ))}
    </SimpleGrid>
  );
}
