import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { extractorInUse } from "../../shared/extractor-in-use.ts";
import type { Filter } from "../../shared/filter.ts";
import { counted } from "../../shared/wording.ts";
import { perform } from "../commands/run.ts";
import { client, queries } from "../core/client.ts";
import { shown, useProject } from "../core/project.ts";
import { setFilter } from "../filter/filter.ts";
import { showScreen } from "../frame/screen.ts";
import { Note } from "../parts/layout.tsx";
import { Section } from "../parts/section.tsx";
import { setOrder } from "../review/queue.ts";
import { AssessmentView, Scoring } from "./assessment-view.tsx";
import { useScores } from "./reports.ts";

const DRAW = 30;
const WAITING: Filter = { audit: true, reviewed: false };

async function annotate(): Promise<void> {
  await setOrder("document");
  setFilter(WAITING);
  showScreen("review");
}

async function draw(): Promise<void> {
  await shown(client.training.drawAudit({ count: DRAW }));
  await annotate();
}

export function AuditTab(): ReactNode {
  const name = extractorInUse(useProject((summary) => summary));
  const waiting = useQuery(queries.sentences.list.queryOptions({ input: { filter: WAITING, offset: 0, limit: 0 } }))
    .data?.total;
  const audit = useScores(["audit", name], (options) => client.training.audit(undefined, options));
  const action = waiting ? (
    <Button size="xs" onClick={() => perform(annotate)}>
      Annotate the {counted(waiting, "sentence")} left
    </Button>
  ) : (
    <Button size="xs" variant="default" disabled={waiting === undefined} onClick={() => perform(draw)}>
      Draw {DRAW} sentences
    </Button>
  );
  return (
    <Section title="How good is it on sentences that you annotate unaided?" actions={action}>
      <Note>
        You annotate random sentences without seeing suggestions, and no extractor ever trains on them. That makes these
        the scores to quote.
      </Note>
      <Scoring query={audit}>
        {(result) =>
          result.sentences > 0 && (
            <AssessmentView assessment={result}>
              {name.version} on {counted(result.sentences, "blind sentence")}.
            </AssessmentView>
          )
        }
      </Scoring>
    </Section>
  );
}
