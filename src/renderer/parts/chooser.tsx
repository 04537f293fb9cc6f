import { Combobox, Group, Text, TextInput, useCombobox } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useId, useState } from "react";
import { closeAndPerform, closeDialog, openDialog } from "./dialog.tsx";
import { KeyCap } from "./key-cap.tsx";

export interface Choice {
  readonly name: string;
  readonly detail?: string;
  readonly chord?: string;
  readonly onChoose: () => unknown;
}

interface Chooser {
  readonly title: string;
  /** Narrowed by what the user types. */
  readonly choices: readonly Choice[];
  /** What to say when there is nothing to choose from. */
  readonly empty?: string;
  /** Further choices for what the user types, listed after the others. */
  readonly search?: (text: string) => Promise<Choice[]>;
  /** Offers to make what the user typed, unless it is there. */
  readonly create?: { readonly noun: string; readonly onCreate: (name: string) => unknown };
}

/** Opens a list that is narrowed by typing and answered with Enter. */
export function choose(chooser: Chooser): void {
  openDialog({ title: chooser.title, content: <ChoiceList {...chooser} />, width: 560 });
}

function matching(choices: readonly Choice[], text: string): Choice[] {
  const wanted = text.toLowerCase();
  const rank = ({ name }: Choice): number =>
    name.toLowerCase() === wanted ? 0 : name.toLowerCase().startsWith(wanted) ? 1 : 2;
  return choices.filter(({ name }) => name.toLowerCase().includes(wanted)).toSorted((a, b) => rank(a) - rank(b));
}

function ChoiceList({ title, choices, empty, search, create }: Chooser): ReactNode {
  const [typed, setTyped] = useState("");
  const text = typed.trim();
  const combobox = useCombobox({ opened: true, onDropdownClose: closeDialog });
  const id = useId();
  const found = useQuery({
    queryKey: [id, text],
    queryFn: () => search!(text),
    enabled: search !== undefined,
    placeholderData: keepPreviousData,
  });

  const listed = [...matching(choices, text), ...(found.data ?? [])];
  if (create && text && !listed.some(({ name }) => name === text)) {
    listed.push({ name: `New ${create.noun} “${text}”`, onChoose: () => create.onCreate(text) });
  }
  const { selectFirstOption } = combobox;
  const names = listed.map(({ name }) => name).join("\n");
  useEffect(() => void selectFirstOption(), [selectFirstOption, names, text]);

  return (
    <Combobox store={combobox} onOptionSubmit={(index) => closeAndPerform(listed[Number(index)]!.onChoose)}>
      <Combobox.EventsTarget withExpandedAttribute aria-expanded aria-controls={id}>
        <TextInput
          autoFocus
          data-autofocus
          aria-label={title}
          placeholder={create ? `Type to find or create a ${create.noun}` : "Type to narrow the list"}
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
      </Combobox.EventsTarget>
      <Combobox.Options id={id} mt="xs" mah={340} style={{ overflowY: "auto" }} aria-label={title}>
        {listed.map(({ name, detail, chord }, index) => (
          <Combobox.Option key={index} value={String(index)}>
            <Group gap="xs" wrap="nowrap">
              <Text size="sm" flex={1}>
                {name}
              </Text>
              <Text size="xs" opacity={0.85}>
                {detail}
              </Text>
              <KeyCap chord={chord} />
            </Group>
          </Combobox.Option>
        ))}
      </Combobox.Options>
      {listed.length === 0 && (
        <Combobox.Empty>{(!text && empty) || (create ? "Type a name." : "Nothing matches.")}</Combobox.Empty>
      )}
    </Combobox>
  );
}
