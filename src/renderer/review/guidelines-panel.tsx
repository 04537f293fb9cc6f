import { Button, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { hotkeyChord } from "../commands/hotkeys.ts";
import { client } from "../core/client.ts";
import { useProject } from "../core/project.ts";
import { ask } from "../parts/dialog.tsx";
import { KeyCap } from "../parts/key-cap.tsx";
import { Note, Scroller, SectionTitle } from "../parts/layout.tsx";
import { NameTag } from "../parts/triplet-line.tsx";

export function GuidelinesPanel(): ReactNode {
  const schema = useProject((summary) => summary.schema);
  const editGuidelines = (): void =>
    ask({
      title: "Guidelines",
      label: "What counts as a triplet in this project",
      rows: 16,
      initial: schema.guidelines,
      allowEmpty: true,
      onAnswer: (guidelines) => client.schema.setGuidelines({ guidelines }),
    });
  return (
    <Scroller label="Guidelines">
      <SectionTitle>Guidelines</SectionTitle>
      {schema.guidelines ? (
        <Text size="sm" dir="auto" style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
          {schema.guidelines}
        </Text>
      ) : (
        <Note>Write down what you decide about hard cases, and keep it beside the text.</Note>
      )}
      <Button size="xs" variant="default" mt="xs" onClick={editGuidelines}>
        Edit the guidelines
      </Button>
      {schema.labels.length > 0 && <SectionTitle>Labels</SectionTitle>}
      {schema.labels.map(({ name, template, description }) => (
        <div key={name}>
          <NameTag list="labels" name={name} /> <KeyCap chord={hotkeyChord(schema, "labels", name)} announced />
          <Note>{[template, description].filter(Boolean).join(". ")}</Note>
        </div>
      ))}
    </Scroller>
  );
}
