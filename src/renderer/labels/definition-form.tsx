import { Checkbox, ColorInput, Group, MultiSelect, NativeSelect, TagsInput, TextInput } from "@mantine/core";
import { replaceEqualDeep } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Definition } from "../../shared/contract/schema.ts";
import { Attribute, isTemplate, type SchemaList } from "../../shared/schema.ts";
import { FREE_CHARACTERS } from "../commands/hotkeys.ts";
import { chordOfCharacter, printChord } from "../commands/keys.ts";
import { client } from "../core/client.ts";
import { runJob } from "../core/jobs.ts";
import { useProject } from "../core/project.ts";
import { COLOURS } from "../parts/colours.ts";
import { DialogForm } from "../parts/dialog.tsx";
import { type AnyDefinition, NOUNS } from "./definitions.ts";

interface DefinitionFormProps {
  readonly list: SchemaList;
  readonly original?: AnyDefinition;
}

export function DefinitionForm({ list, original }: DefinitionFormProps): ReactNode {
  const schema = useProject((summary) => summary.schema);
  const blank: AnyDefinition =
    list === "attributes"
      ? { name: "", kind: "flag", target: "triplet" }
      : { name: "", colour: COLOURS[schema[list].length % COLOURS.length] };
  const [value, setValue] = useState(original ?? blank);
  const change = (fields: Partial<AnyDefinition>): void => setValue({ ...value, ...fields });

  const name = value.name.trim();
  const isTaken = name !== original?.name && schema[list].some((other) => other.name === name);
  const taken = [...schema.labels, ...schema.types, ...schema.attributes].map(({ hotkey }) => hotkey);
  const hotkeys = FREE_CHARACTERS.filter((character) => character === original?.hotkey || !taken.includes(character));

  async function save(): Promise<void> {
    if (original && name !== original.name) {
      const rename = { list, name: original.name, to: name };
      const isRenamed = await runJob("Rename", (options) => client.schema.rename(rename, options));
      // A merge keeps the other definition, and a plain rename stays one undo step.
      if (!isRenamed || isTaken || replaceEqualDeep(original, { ...value, name: original.name }) === original) return;
    }
    await client.schema.put({ list, value } as Definition);
  }

  const takenNote = `There is a ${NOUNS[list]} of this name${original ? ": the two will be merged" : ""}.`;
  return (
    <DialogForm
      submitLabel={isTaken && original ? "Merge" : "Save"}
      disabled={!name || (isTaken && !original)}
      onSubmit={save}
    >
      <TextInput
        label="Name"
        data-autofocus
        maxLength={200}
        error={isTaken && takenNote}
        value={value.name}
        onChange={(event) => change({ name: event.currentTarget.value })}
      />
      <Group grow>
        <NativeSelect
          label="Hot key"
          data={[
            { value: "", label: list === "labels" ? "The next free digit" : "None" },
            ...hotkeys.map((character) => ({ value: character, label: printChord(chordOfCharacter(character)) })),
          ]}
          value={value.hotkey ?? ""}
          onChange={(event) => change({ hotkey: event.currentTarget.value || undefined })}
        />
        {list !== "attributes" && (
          <ColorInput
            label="Colour"
            placeholder="Automatic"
            swatches={COLOURS}
            withPicker={false}
            withEyeDropper={false}
            closeOnColorSwatchClick
            value={value.colour ?? ""}
            onChange={(colour) => change({ colour: colour || undefined })}
          />
        )}
      </Group>
      {list === "labels" && <LabelFields value={value} change={change} />}
      {list === "attributes" && <AttributeFields value={value} change={change} />}
      <TextInput
        label="Description"
        value={value.description ?? ""}
        onChange={(event) => change({ description: event.currentTarget.value || undefined })}
      />
    </DialogForm>
  );
}

interface FieldsProps {
  readonly value: AnyDefinition;
  readonly change: (fields: Partial<AnyDefinition>) => void;
}

interface TemplateFieldProps {
  readonly value: string | undefined;
  readonly onChange: (template: string | undefined) => void;
}

export function TemplateField({ value = "", onChange }: TemplateFieldProps): ReactNode {
  return (
    <TextInput
      label="Template"
      placeholder="[X] works for [Y]"
      error={value && !isTemplate(value) && "Write [X] for the head and [Y] for the tail."}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value || undefined)}
    />
  );
}

function LabelFields({ value, change }: FieldsProps): ReactNode {
  const types = useProject(({ schema }) => schema.types).map(({ name }) => name);
  return (
    <>
      <TemplateField value={value.template} onChange={(template) => change({ template })} />
      {types.length > 0 && (
        <Group grow align="start">
          <MultiSelect
            label="Head types"
            data={types}
            value={value.headTypes ?? []}
            onChange={(headTypes) => change({ headTypes })}
          />
          <MultiSelect
            label="Tail types"
            data={types}
            value={value.tailTypes ?? []}
            onChange={(tailTypes) => change({ tailTypes })}
          />
        </Group>
      )}
      <Checkbox
        label="Symmetric: head and tail can trade places, as in “spouse”"
        checked={value.symmetric ?? false}
        onChange={(event) => change({ symmetric: event.currentTarget.checked || undefined })}
      />
    </>
  );
}

function AttributeFields({ value, change }: FieldsProps): ReactNode {
  const { kind, target } = Attribute.shape;
  return (
    <>
      <Group grow>
        <NativeSelect
          label="Kind"
          data={kind.options}
          value={value.kind}
          onChange={(event) => change({ kind: kind.parse(event.currentTarget.value) })}
        />
        <NativeSelect
          label="Applies to"
          data={target.options}
          value={value.target}
          onChange={(event) => change({ target: target.parse(event.currentTarget.value) })}
        />
      </Group>
      {value.kind === "choice" && (
        <TagsInput
          label="Choices"
          description="Press Enter after each."
          value={value.choices ?? []}
          onChange={(choices) => change({ choices })}
        />
      )}
    </>
  );
}
