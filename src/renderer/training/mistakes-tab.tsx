import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { counted } from "../../shared/wording.ts";
import { client } from "../core/client.ts";
import { runJob, useIsRunning } from "../core/jobs.ts";
import { useProject } from "../core/project.ts";
import { Note } from "../parts/layout.tsx";
import { Section } from "../parts/section.tsx";
import { AssessmentView } from "./assessment-view.tsx";
import { FindingList } from "./finding-list.tsx";
import { useReports } from "./reports.ts";

const CHECKING = "Looking for mistakes";

async function check(): Promise<void> {
  const crossCheck = await runJob(CHECKING, (options) => client.training.crossCheck(undefined, options));
  if (crossCheck) useReports.setState({ crossCheck, cell: undefined });
}

export function MistakesTab(): ReactNode {
  const result = useReports((reports) => reports.crossCheck);
  const hasLabels = useProject(({ schema }) => schema.labels.length > 0);
  const action = (
    <Button
      size="xs"
      variant="default"
      disabled={!hasLabels}
      loading={useIsRunning(CHECKING)}
      onClick={() => void check()}
    >
      Look for mistakes
    </Button>
  );
  return (
    <>
      <Section title="Where does an extractor disagree with you?" actions={action}>
        <Note>
          {hasLabels
            ? "Each decided sentence is read by an extractor that did not train on it. Its firmest disagreements come first, and either of you may be the one who is wrong."
            : "This compares labelled triplets, so the project needs labels."}
        </Note>
        {result?.mistakes.length === 0 && <Note>It has no firm disagreement with you.</Note>}
        {result && <FindingList label="Likely mistakes" findings={result.mistakes} />}
      </Section>
      {result && result.sentences > 0 && (
        <Section title="Scores of this check">
          <AssessmentView assessment={result}>
            On {counted(result.sentences, "reviewed sentence")}, each unseen by the extractor that read it.
          </AssessmentView>
        </Section>
      )}
    </>
  );
}
