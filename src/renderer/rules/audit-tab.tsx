import { Button, Group, SegmentedControl, Text } from "@mantine/core";
import { IconGridDots } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { create } from "zustand";
import type { AuditFiles } from "../../shared/contract/rules.ts";
import type { Audit, AuditRequest } from "../../shared/rule-audit.ts";
import { client, queries } from "../core/client.ts";
import { runJob, useIsRunning } from "../core/jobs.ts";
import { showFailure } from "../core/notices.ts";
import { JobProgress } from "../parts/job-progress.tsx";
import { Awaited, Column, Empty, Note, Scroller } from "../parts/layout.tsx";
import { modelTitle } from "../parts/wording.ts";
import { AuditForm } from "./audit-form.tsx";
import { HeatMap } from "./heat-map.tsx";
import { saveReport } from "./rules.ts";

const AUDITING = "Auditing";

const useAudit = create<{ readonly audit?: Audit & AuditFiles }>(() => ({}));

async function run({ models, ...request }: Required<AuditRequest>): Promise<void> {
  const audit = await runJob(AUDITING, (options) => client.rules.audit({ ...request, models: [...models] }, options));
  if (audit) useAudit.setState({ audit });
}

export function ModelAuditTab(): ReactNode {
  const { audit } = useAudit();
  const isRunning = useIsRunning(AUDITING);
  const lists = useQuery(queries.rules.lists.queryOptions());
  return (
    <>
      <Column width={330}>
        <Scroller label="What to audit">
          <Awaited query={lists}>
            {(data) => <AuditForm lists={data} disabled={isRunning} onRun={(request) => void run(request)} />}
          </Awaited>
        </Scroller>
      </Column>
      <Column>
        <JobProgress title={AUDITING} />
        {audit ? (
          <Results key={audit.models.length} audit={audit} />
        ) : (
          <Empty
            icon={<IconGridDots />}
            title="What does the model associate?"
            description="Choose two word lists and run the audit. It studies the language model alone: your text and verdicts play no part."
          />
        )}
      </Column>
    </>
  );
}

function Results({ audit }: { readonly audit: Audit & AuditFiles }): ReactNode {
  const { plan, models, difference } = audit;
  const [shown, setShown] = useState("0");
  const titles = [...models.map(({ model }) => modelTitle(model)), ...(difference ? ["Difference"] : [])];
  const model = models[Number(shown)];
  const save = (name: string, text: string, title: string): ReactNode => (
    <Button size="xs" variant="default" onClick={() => void saveReport(name, text).catch(showFailure)}>
      {title}
    </Button>
  );
  return (
    <Scroller label="Audit">
      <Group gap="xs" py={6} justify="end">
        <SegmentedControl
          size="xs"
          mr="auto"
          aria-label="Model shown"
          value={shown}
          onChange={setShown}
          data={titles.map((label, index) => ({ value: `${index}`, label }))}
        />
        {save("audit.html", audit.html, "Export the heat maps")}
        {save("audit.jsonl", audit.jsonl, "Export the log-probabilities")}
      </Group>
      <HeatMap plan={plan} cells={model?.cells ?? difference!} />
      <Note>
        How much a row raises the log-probability of a column, against “{plan.baseline}”: the mean of{" "}
        {plan.wordings.length} wordings, with its 95% interval. Bold cells leave out zero.
        {difference && " The difference is the second model less the first."}
      </Note>
      {models.map(({ model: name, precision, checksum }, index) => (
        <Text key={index} size="xs" c="dimmed">
          {modelTitle(name)} in {precision}, seed {plan.seed}, SHA-256 {checksum.slice(0, 16)}…
        </Text>
      ))}
    </Scroller>
  );
}
