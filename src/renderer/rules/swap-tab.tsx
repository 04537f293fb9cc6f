import { Button, SimpleGrid, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { create } from "zustand";
import type { SwapFindings, SwapReport } from "../../shared/contract/rules.ts";
import { counted, formatShare } from "../../shared/wording.ts";
import { client } from "../core/client.ts";
import { runJob, useIsRunning } from "../core/jobs.ts";
import { showOutcome } from "../core/notices.ts";
import { SkewBars } from "../examples/example-report.tsx";
import { JobProgress } from "../parts/job-progress.tsx";
import { Column, Note, Scroller, SectionTitle } from "../parts/layout.tsx";
import { Section } from "../parts/section.tsx";
import { forgetWithDocuments } from "../training/reports.ts";
import { SwapChart } from "./swap-chart.tsx";

const TESTING = "Swap test";

const useSwap = create<{ readonly report?: SwapReport }>(() => ({}));
forgetWithDocuments(() => useSwap.setState({ report: undefined }));

async function test(): Promise<void> {
  const report = await runJob(TESTING, (options) => client.rules.swapTest(undefined, options));
  if (report) useSwap.setState({ report });
}

async function addCopies(): Promise<void> {
  const added = (await runJob("Copying", (options) => client.rules.addCopies(undefined, options)))?.added;
  if (added) showOutcome(`Added ${counted(added, "example")}`, "They train once you keep them on the Examples screen.");
  if (added === 0)
    showOutcome(
      "There is nothing new to copy",
      "It takes accepted labelled triplets or kept examples with a listed name or pronoun.",
    );
}

export function SwapTab(): ReactNode {
  const { report } = useSwap();
  const isTesting = useIsRunning(TESTING);
  const actions = (
    <>
      <Button size="xs" variant="default" onClick={() => void addCopies()}>
        Add swapped copies as examples
      </Button>
      <Button size="xs" disabled={isTesting} onClick={() => void test()}>
        Run the swap test
      </Button>
    </>
  );
  return (
    <Column>
      <JobProgress title={TESTING} />
      <Scroller label="Swap test tab">
        <Section title="Does a score depend on who is named?" actions={actions}>
          <Note>
            Names and pronouns are swapped between groups, and each sentence is scored again. A fair model gives every
            copy the same score. Training on swapped copies can even it out.
          </Note>
          {report && (
            <SimpleGrid cols={2} spacing={48}>
              <section aria-label="The extractor">
                <SectionTitle>The extractor's confidence</SectionTitle>
                <Findings
                  findings={report.extractor}
                  empty="No sentence with a triplet has a name or pronoun from the word lists."
                />
              </section>
              <section aria-label="The examples">
                <SectionTitle>The verifier's score of kept examples</SectionTitle>
                <Findings
                  findings={report.examples}
                  empty="No kept example has a name or pronoun from the word lists."
                />
                {report.skews.length > 0 && <SectionTitle>People whom they describe</SectionTitle>}
                {report.skews.length > 0 && <SkewBars skews={report.skews} />}
              </section>
            </SimpleGrid>
          )}
        </Section>
      </Scroller>
    </Column>
  );
}

function Findings({ findings, empty }: { readonly findings: SwapFindings; readonly empty: string }): ReactNode {
  if (findings.sentences === 0) return <Note>{empty}</Note>;
  return (
    <>
      <Note>
        Points above or below a sentence's mean, over {counted(findings.sentences, "sentence")}, with 95% intervals.
      </Note>
      <SwapChart
        groups={findings.groups}
        reach={0.1}
        format={(shift) => `${shift > 0 ? "+" : ""}${(100 * shift).toFixed(1)}`}
      />
      <SectionTitle>Largest changes</SectionTitle>
      {findings.changes.map(({ text, score, copy, copyScore }, index) => (
        <Text key={index} size="xs" mb="xs">
          <b>{formatShare(score)}</b> <bdi>{text}</bdi>
          <br />
          <b>{formatShare(copyScore)}</b> <bdi>{copy}</bdi>
        </Text>
      ))}
    </>
  );
}
