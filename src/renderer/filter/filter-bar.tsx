import { Group, Pill, TextInput } from "@mantine/core";
import { IconFilter, IconSearch } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { Filter } from "../../shared/filter.ts";
import { formatShare } from "../../shared/wording.ts";
import { CommandButton, CommandKey } from "../commands/command-button.tsx";
import { changeFilter, useFilter } from "./filter.ts";

export const SEARCH_FIELD_ID = "search";

type Conditions = Required<Omit<Filter, "text">>;

const DESCRIPTIONS: { readonly [Key in keyof Conditions]: (value: Conditions[Key]) => string } = {
  document: () => "One document",
  metadata: ({ key, value }) => (value === undefined ? `Has ${key}` : `${key}: ${value}`),
  reviewed: (reviewed) => (reviewed ? "Reviewed" : "Not reviewed"),
  flagged: () => "Flag or note",
  audit: () => "Blind audit",
  disputed: () => "Disagreements",
  hasTerm: () => "Has a term",
  entity: () => "One entity",
  status: (statuses) => `Status: ${statuses.join(", ")}`,
  origin: (origins) => `Origin: ${origins.join(", ")}`,
  label: (label) => (label === null ? "No label" : `Label: ${label}`),
  relation: (phrase) => `Relation: ${phrase}`,
  head: (phrase) => `Head: ${phrase}`,
  tail: (phrase) => `Tail: ${phrase}`,
  confidence: ([low, high]) => `Confidence ${formatShare(low)} to ${formatShare(high)}`,
  attribute: ({ name, value }) => (value === undefined ? `Attribute: ${name}` : `${name}: ${value}`),
};

function describe<Key extends keyof Conditions>(key: Key, value: Conditions[Key]): string {
  return DESCRIPTIONS[key](value);
}

/** The search field and the conditions in force. Its children go at the far end. */
export function FilterBar({ children }: { readonly children?: ReactNode }): ReactNode {
  const { text: _text, ...conditions } = useFilter();
  return (
    <Group gap="xs" px="sm" py={8} style={{ borderBottom: "1px solid var(--line)" }}>
      <SearchField />
      <CommandButton command="filter" leftSection={<IconFilter size={14} />} />
      <Group gap={6} flex={1}>
        {(Object.keys(conditions) as (keyof Conditions)[]).map((key) => {
          const description = describe(key, (conditions as Conditions)[key]);
          return (
            <Pill
              key={key}
              withRemoveButton
              removeButtonProps={{ "aria-label": `Remove: ${description}`, "aria-hidden": false, tabIndex: 0 }}
              onRemove={() => changeFilter({ [key]: undefined })}
            >
              {description}
            </Pill>
          );
        })}
      </Group>
      {children}
    </Group>
  );
}

function SearchField(): ReactNode {
  const text = useFilter((filter) => filter.text ?? "");
  return (
    <TextInput
      id={SEARCH_FIELD_ID}
      type="search"
      size="xs"
      w={220}
      autoComplete="off"
      aria-label="Search the text"
      placeholder="Search the text"
      leftSection={<IconSearch size={14} />}
      rightSection={<CommandKey command="search" />}
      value={text}
      onChange={(event) => changeFilter({ text: event.currentTarget.value })}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
        event.preventDefault();
        event.currentTarget.blur();
        if (event.key === "Escape") changeFilter({ text: undefined });
      }}
    />
  );
}
