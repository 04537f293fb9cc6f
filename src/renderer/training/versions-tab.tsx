import { Badge, Button, Group, Table } from "@mantine/core";
import type { ReactNode } from "react";
import { extractorInUse, type ExtractorName, kindOf } from "../../shared/extractor-in-use.ts";
import { type ExtractorVersion, STARTER } from "../../shared/extractor-version.ts";
import { counted } from "../../shared/wording.ts";
import { perform } from "../commands/run.ts";
import { client } from "../core/client.ts";
import { showFailure, showOutcome } from "../core/notices.ts";
import { useCore, useProject } from "../core/project.ts";
import { Note } from "../parts/layout.tsx";
import { saveInBrowser } from "../parts/save-in-browser.ts";
import { Section } from "../parts/section.tsx";
import { formatTime, modelTitle } from "../parts/wording.ts";
import { AssessmentView, Scoring } from "./assessment-view.tsx";
import { describeData, describeOutcome } from "./commands.ts";
import { useReports, useScores } from "./reports.ts";
import { TrainingSettings } from "./training-settings.tsx";

const isSame = (one: ExtractorName, other: ExtractorName): boolean =>
  one.kind === other.kind && one.version === other.version;

export function VersionsTab(): ReactNode {
  const summary = useProject((all) => all);
  const inUse = extractorInUse(summary);
  const hasLabels = summary.schema.labels.length > 0;
  const rows = [
    ...summary.extractors.versions
      .toReversed()
      .map((made) => ({ name: { kind: kindOf(made), version: made.id }, made })),
    ...(["labelled", "open"] as const).map((kind) => ({ name: { kind, version: STARTER }, made: undefined })),
  ].filter(({ name }) => hasLabels || name.kind === "open");
  const chosen = useReports((reports) => reports.version);
  const scored = rows.find(({ name }) => chosen && isSame(name, chosen))?.name ?? inUse;
  return (
    <>
      <Section title="Versions" actions={<TrainingSettings />}>
        <Failure />
        <Table verticalSpacing={6}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Version</Table.Th>
              <Table.Th>Made</Table.Th>
              <Table.Th>Trained on</Table.Th>
              <Table.Th>Outcome</Table.Th>
              <Table.Th w={210}>Actions</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map(({ name, made }) => (
              <Table.Tr key={name.kind + name.version} bg={isSame(name, scored) ? "var(--accent-wash)" : undefined}>
                <Table.Th scope="row" style={{ whiteSpace: "nowrap" }}>
                  {name.version} <small>{name.kind}</small>
                </Table.Th>
                {made ? <Made {...made} /> : <Starter kind={name.kind} />}
                <Table.Td>
                  <Actions name={name} isInUse={isSame(name, inUse)} />
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Section>
      <HeldOutScores name={scored} />
    </>
  );
}

function Failure(): ReactNode {
  const training = useCore((core) => core.training);
  return training.state === "failed" && <Note>Automatic retraining failed. {training.message}</Note>;
}

function Starter({ kind }: Pick<ExtractorName, "kind">): ReactNode {
  const isMultilingual = useProject(({ extractors }) => extractors.multilingual);
  const limit =
    kind === "open" ? "It learned from English alone, on the multilingual encoder." : "It knows English only.";
  return <Table.Td colSpan={3}>Comes with Tercet. {isMultilingual && limit}</Table.Td>;
}

function Made(version: ExtractorVersion): ReactNode {
  const { time, automatic, thorough, seconds, encoder, multilingual } = version;
  return (
    <>
      <Table.Td>
        {formatTime(time)}
        {automatic && ", by itself"}
      </Table.Td>
      <Table.Td>
        {describeData(version)}
        {thorough && ", thoroughly"}, in {seconds.toFixed(0)} s{encoder && `, with ${modelTitle(encoder)}`}
        {multilingual && ", with the multilingual encoder"}
      </Table.Td>
      <Table.Td>
        {version.scores ? describeOutcome(version) : "Not measured: too few sentences to hold some out."}
      </Table.Td>
    </>
  );
}

function Actions({ name, isInUse }: { readonly name: ExtractorName; readonly isInUse: boolean }): ReactNode {
  const { version, kind } = name;
  const title = version === STARTER ? `the ${kind} starter` : version;
  const button = (text: string, label: string, onClick: () => void): ReactNode => (
    <Button size="compact-xs" variant="default" aria-label={label} onClick={onClick}>
      {text}
    </Button>
  );
  return (
    <Group gap={6} wrap="nowrap">
      {isInUse ? (
        <Badge flex="none">In use</Badge>
      ) : (
        button("Use", `Use ${title}`, () => perform(() => client.training.restore(name)))
      )}
      {button("Scores", `Scores of ${title}`, () => useReports.setState({ version: name, cell: undefined }))}
      {version !== STARTER && button("Export", `Export ${title}`, () => void exportVersion(version).catch(showFailure))}
    </Group>
  );
}

async function exportVersion(version: string): Promise<void> {
  const { settings, summary } = useCore.getState();
  const defaultName = `${summary!.name}-${version}.safetensors`;
  if (!settings!.hasDialogs) return saveInBrowser(await client.training.download({ version }), defaultName);
  const path = await client.dialogs.chooseSavePath({ defaultName });
  if (!path) return;
  await client.training.export({ version, path });
  showOutcome(`Exported ${version}`, `Use it anywhere with: tercet extract --extractor "${path}"`);
}

function HeldOutScores({ name }: { readonly name: ExtractorName }): ReactNode {
  const scores = useScores(name, (options) => client.training.assess(name, options));
  const isStarter = name.version === STARTER;
  return (
    <Section title={`Scores of ${isStarter ? `the ${name.kind} starter` : name.version}`}>
      <Scoring query={scores}>
        {(assessment) =>
          assessment.sentences > 0 ? (
            <AssessmentView assessment={assessment}>
              On {counted(assessment.sentences, "reviewed sentence")} that it did not train on. People tend to accept
              what is suggested, so the blind audit is the fairer test.
            </AssessmentView>
          ) : (
            <Note>
              {isStarter
                ? "Review some sentences, and they will score it."
                : "It trained on every reviewed sentence, so none can score it. A fifth is held out from about 150 sentences on. Until then, the other tabs give scores."}
            </Note>
          )
        }
      </Scoring>
    </Section>
  );
}
