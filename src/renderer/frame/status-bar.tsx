import { Button, Progress } from "@mantine/core";
import type { ReactNode } from "react";
import { counted, formatNumber } from "../../shared/wording.ts";
import { useJobs } from "../core/jobs.ts";
import { useProject } from "../core/project.ts";
import { ExtractorStatus } from "../training/extractor-status.tsx";
import classes from "./frame.module.css";

export function StatusBar(): ReactNode {
  const { sentences, reviewed, triplets } = useProject((summary) => summary.counts);
  const pace = useProject((summary) => summary.pace);
  const assignment = useProject((summary) => summary.assignment);
  return (
    <footer className={classes.statusBar}>
      <progress aria-label="Sentences reviewed" value={reviewed} max={sentences || 1} />
      <span>
        {formatNumber(reviewed)} of {counted(sentences, "sentence")} reviewed
      </span>
      <span>{counted(triplets.accepted, "triplet")} accepted</span>
      {pace && <span>{pace.tripletsPerMinute.toFixed(1)} triplets a minute</span>}
      {assignment && (
        <b>
          {assignment.blind ? "Blind work" : "Work"} package for {assignment.annotator}
        </b>
      )}
      <div className={classes.jobs}>
        <Jobs />
      </div>
      <ExtractorStatus />
    </footer>
  );
}

function Jobs(): ReactNode {
  return useJobs().map(({ id, title, stage, fraction, cancel }) => (
    <div key={id}>
      <b>{title}</b>
      <span>{stage}</span>
      <Progress w={120} size="sm" flex="none" value={fraction * 100} transitionDuration={0} aria-label={title} />
      <Button size="compact-xs" variant="default" flex="none" aria-label={`Cancel: ${title}`} onClick={cancel}>
        Cancel
      </Button>
    </div>
  ));
}
