import { IconWand } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { hasPassed, type StoredExample, tripletOfExample } from "../../shared/curation.ts";
import { formatShare } from "../../shared/wording.ts";
import { CommandButton, CommandChoice } from "../commands/command-button.tsx";
import { perform } from "../commands/run.ts";
import { useIsRunning } from "../core/jobs.ts";
import { useProject } from "../core/project.ts";
import { JobProgress } from "../parts/job-progress.tsx";
import { ButtonBar, Column, Empty, ListButton, Page, StatusRow } from "../parts/layout.tsx";
import { HeldList } from "../parts/paged-list.tsx";
import { MarkedText } from "../review/marked-text.tsx";
import { KIND_TITLES } from "./commands.tsx";
import { ExampleEditor, reasonsOf } from "./example-editor.tsx";
import { ExampleReportPanel } from "./example-report.tsx";
import { currentExample, currentLabel, keptCount, listedExamples, showLabel, useExamples } from "./examples.ts";
import { GuideSteps } from "./guide.tsx";
import { LanguageModelButton } from "./language-model.tsx";
import { WRITING } from "./writing.tsx";

export function ExamplesScreen(): ReactNode {
  const labels = useProject(({ schema }) => schema.labels);
  const { all } = useExamples();
  const label = currentLabel();
  return (
    <Page
      title="Examples"
      description="Synthetic sentences that a language model writes on this machine. Those you keep train the extractor."
      actions={
        <>
          <LanguageModelButton />
          <CommandButton command="teach-label" />
        </>
      }
    >
      {label === undefined ? (
        <Empty icon={<IconWand />} title="No labels yet" description="Name one, and it gets examples and suggestions.">
          <CommandButton command="teach-label" variant="filled" />
        </Empty>
      ) : (
        <>
          <Column width={190}>
            <HeldList
              label="Labels"
              items={labels}
              rowHeight={36}
              current={labels.findIndex(({ name }) => name === label)}
              row={({ name }) => (
                <ListButton
                  isCurrent={name === label}
                  detail={`${keptCount(name)} kept`}
                  onClick={() => perform(() => showLabel(name))}
                >
                  {name}
                </ListButton>
              )}
            />
          </Column>
          <Column>
            <GuideSteps />
            <JobProgress title={WRITING} />
            <Curation label={label} />
          </Column>
          {all.some((each) => each.label === label) && (
            <Column width={280}>
              <ExampleReportPanel label={label} />
            </Column>
          )}
        </>
      )}
    </Page>
  );
}

function Curation({ label }: { readonly label: string }): ReactNode {
  const { showsFiltered } = useExamples();
  const isWriting = useIsRunning(WRITING);
  const [passed, filtered, example] = [listedExamples(false), listedExamples(true), currentExample()];
  const listed = showsFiltered ? filtered : passed;
  if (passed.length + filtered.length === 0) {
    const description = isWriting
      ? "They appear here as they are written."
      : "The model follows the label's template, your accepted triplets and the style of your text.";
    return (
      <Empty icon={<IconWand />} title={`No examples of “${label}” yet`} description={description}>
        {!isWriting && <CommandButton command="write-examples" variant="filled" />}
      </Empty>
    );
  }
  return (
    <>
      {example && <ExampleEditor example={example} />}
      <HeldList
        key={`${label} ${showsFiltered}`}
        label="Examples"
        items={listed}
        rowHeight={40}
        current={example && listed.indexOf(example)}
        empty={showsFiltered ? "No example has failed a check." : "None has passed the checks. Press F to see why."}
        row={(each) => <Row example={each} isCurrent={each === example} />}
      />
      <ButtonBar>
        <CommandChoice
          title="Show"
          value={showsFiltered ? "show-filtered" : "show-passed"}
          labels={{ "show-passed": `Passed ${passed.length}`, "show-filtered": `Filtered ${filtered.length}` }}
        />
        <div style={{ flex: 1 }} />
        <CommandButton command="write-examples" px={8} disabled={isWriting}>
          Write
        </CommandButton>
        {showsFiltered ? (
          <CommandButton command="remove-filtered" px={8} />
        ) : (
          <CommandButton command="keep-above" px={8}>
            Keep above
          </CommandButton>
        )}
        <CommandButton command="train-on-examples" px={8} variant="filled" disabled={isWriting}>
          Keep the rest and train
        </CommandButton>
      </ButtonBar>
    </>
  );
}

function Row({ example, isCurrent }: { readonly example: StoredExample; readonly isCurrent: boolean }): ReactNode {
  const { id, text, kind, verdict, score } = example;
  const { head, tail } = tripletOfExample(example);
  return (
    <StatusRow
      status={verdict ?? (hasPassed(example) ? "open" : "filtered")}
      isCurrent={isCurrent}
      detail={formatShare(score)}
      note={[kind !== "stated" && KIND_TITLES[kind], reasonsOf(example)].filter(Boolean).join(". ")}
      onClick={() => perform(() => useExamples.setState({ cursor: id }))}
    >
      <MarkedText passage={{ text, start: 0 }} parts={{ head, tail }} />
    </StatusRow>
  );
}
