import { Button, Group, Progress, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useJobs } from "../core/jobs.ts";

/** The progress of the job with this title, where its results will appear. */
export function JobProgress({ title }: { readonly title: string }): ReactNode {
  const job = useJobs((jobs) => jobs.find((each) => each.title === title));
  if (!job) return null;
  return (
    <Group gap="sm" px={20} py={8} wrap="nowrap" flex="none" bg="var(--accent-wash)">
      <Text size="sm" component="output" truncate maw="60%">
        {job.stage || title}
      </Text>
      <Progress flex={1} size="sm" value={job.fraction * 100} aria-label={`Progress: ${title}`} />
      <Button size="compact-xs" variant="default" flex="none" onClick={job.cancel}>
        Stop
      </Button>
    </Group>
  );
}
