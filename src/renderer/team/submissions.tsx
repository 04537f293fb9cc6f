import { Button, Group, Paper, SimpleGrid, Text } from "@mantine/core";
import { memo, type ReactNode } from "react";
import { spansKey } from "../../shared/phrase.ts";
import { acceptedIn, type Submission, supportersOf } from "../../shared/team.ts";
import type { Triplet } from "../../shared/triplet.ts";
import { CommandKey } from "../commands/command-button.tsx";
import { perform } from "../commands/run.ts";
import { useProject } from "../core/project.ts";
import { SectionTitle } from "../parts/layout.tsx";
import { AttributeTags, NameTag, TripletLine } from "../parts/triplet-line.tsx";
import { takeReview } from "./commands.tsx";

interface SubmissionsProps {
  readonly submissions: readonly Submission[];
}

/** Who handed in this triplet. */
export function Votes({ triplet, submissions }: SubmissionsProps & { readonly triplet: Triplet }): ReactNode {
  const schema = useProject((summary) => summary.schema);
  const names = supportersOf(triplet, submissions, schema).map(({ annotator }) => annotator);
  if (names.length === 0) return "not handed in";
  if (names.length === submissions.length) return names.length > 1 ? "all agree" : names[0];
  return names.length > 2 ? `${names.length} of ${submissions.length}` : `only ${names.join(" and ")}`;
}

/** Each annotator's review of the sentence, as they handed it in. */
export const Submissions = memo(function Submissions({ submissions }: SubmissionsProps): ReactNode {
  return (
    <section aria-label="Handed in">
      <SectionTitle>Handed in</SectionTitle>
      <SimpleGrid minColWidth={280} autoFlow="auto-fit" spacing={6} mb={6}>
        {submissions.map((submission) => (
          <Card key={submission.annotator} submission={submission} />
        ))}
      </SimpleGrid>
      <Text size="xs" c="dimmed">
        <CommandKey command="take-review" /> takes one of them as it is.
      </Text>
    </section>
  );
});

function Card({ submission }: { readonly submission: Submission }): ReactNode {
  const { annotator, blind, mentions = [] } = submission;
  const triplets = acceptedIn(submission);
  return (
    <Paper withBorder px="sm" py={6} fz={13}>
      <Group gap="xs">
        <b>{annotator}</b>
        <Text size="xs" c="dimmed" flex={1}>
          {[blind && "blind", triplets.length === 0 && "no triplet"].filter(Boolean).join(" · ")}
        </Text>
        <Button
          size="compact-xs"
          variant="default"
          aria-label={`Take the review of ${annotator}`}
          onClick={() => perform(() => takeReview(submission))}
        >
          Take
        </Button>
      </Group>
      {triplets.map((triplet) => (
        <div key={triplet.id}>
          <TripletLine triplet={triplet} />
        </div>
      ))}
      <Group gap="2px 12px">
        {mentions
          .filter(({ type, attributes }) => type ?? attributes)
          .map(({ text, spans, type, attributes }) => (
            <span key={spansKey(spans)}>
              <bdi>{text}</bdi> {type && <NameTag list="types" name={type} />} <AttributeTags attributes={attributes} />
            </span>
          ))}
      </Group>
    </Paper>
  );
}
