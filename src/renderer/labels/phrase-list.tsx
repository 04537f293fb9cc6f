import { Button, Checkbox, Group, NativeSelect, Table, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { create } from "zustand";
import type { FrequentPhrase } from "../../shared/contract/schema.ts";
import { counted } from "../../shared/wording.ts";
import { client } from "../core/client.ts";
import { runJob, useIsRunning } from "../core/jobs.ts";
import { showOutcome } from "../core/notices.ts";
import { useProject } from "../core/project.ts";
import { Note } from "../parts/layout.tsx";
import { TripletLine } from "../parts/triplet-line.tsx";
import { forgetWithDocuments } from "../training/reports.ts";
import { Section } from "../parts/section.tsx";

const FINDING = "Finding phrases";

const usePhrases = create<{ readonly phrases?: readonly FrequentPhrase[] }>(() => ({}));
forgetWithDocuments(() => usePhrases.setState({ phrases: undefined }));

async function find(): Promise<void> {
  const phrases = await runJob(FINDING, (options) => client.schema.phrases(undefined, options));
  if (phrases) usePhrases.setState({ phrases });
}

/** The corpus's own relation phrases, each ready to become a label or to be mapped onto one. */
export function PhraseList(): ReactNode {
  const { phrases } = usePhrases();
  const isFinding = useIsRunning(FINDING);
  const action = (
    <Button size="xs" variant="default" loading={isFinding} onClick={() => void find()}>
      Find frequent phrases
    </Button>
  );
  return (
    <Section title="Relation phrases" actions={action}>
      {!phrases && (
        <Note>Your text’s most frequent phrases can become labels, or be mapped onto the ones you have.</Note>
      )}
      {phrases?.length === 0 && <Note>No phrase is left without a label.</Note>}
      <Table layout="fixed">
        <Table.Tbody>
          {phrases?.map((phrase) => (
            <PhraseRow key={JSON.stringify(phrase)} {...phrase} />
          ))}
        </Table.Tbody>
      </Table>
    </Section>
  );
}

function PhraseRow({ phrase, count, stored, example, proposal }: FrequentPhrase): ReactNode {
  const names = useProject(({ schema }) => schema.labels).map(({ name }) => name);
  const [label, setLabel] = useState(proposal?.label ?? phrase);
  const [swap, setSwap] = useState(proposal?.swap ?? false);
  const isNew = !names.includes(label);

  async function map(): Promise<void> {
    const result = await runJob("Labelling", (options) => client.schema.mapPhrase({ phrase, label, swap }, options));
    if (!result) return;
    usePhrases.setState(({ phrases }) => ({ phrases: phrases?.filter((other) => other.phrase !== phrase) }));
    showOutcome(
      isNew ? `Added the label “${label}”` : `Mapped “${phrase}”`,
      `${counted(result.changed, "triplet")} got the label “${label}”.`,
    );
  }

  return (
    <Table.Tr aria-label={phrase}>
      <Table.Td>
        <TripletLine triplet={example} />
      </Table.Td>
      <Table.Td w={150} ta="right">
        <Text size="xs" c="dimmed">
          {counted(count, "time")}
          {stored < count && `, ${stored} stored`}
        </Text>
      </Table.Td>
      <Table.Td w={400}>
        <Group gap="xs" wrap="nowrap">
          <NativeSelect
            size="xs"
            flex={1}
            aria-label={`Label for “${phrase}”`}
            data={[...(names.includes(phrase) ? [] : [{ value: phrase, label: `New: ${phrase}` }]), ...names]}
            value={label}
            onChange={(event) => setLabel(event.currentTarget.value)}
          />
          <Checkbox
            size="xs"
            label="Swapped"
            checked={swap}
            onChange={(event) => setSwap(event.currentTarget.checked)}
          />
          <Button
            size="xs"
            variant="default"
            w={84}
            px={0}
            disabled={!isNew && stored === 0}
            onClick={() => void map()}
          >
            {isNew ? "Add label" : "Map"}
          </Button>
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}
