import { Button } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { Finding } from "../../shared/assessment.ts";
import { reveal } from "../parts/reveal.ts";
import { SentenceLink } from "../parts/sentence-link.tsx";
import { TripletLine } from "../parts/triplet-line.tsx";
import classes from "./training.module.css";

const PAGE = 20;

interface FindingListProps {
  readonly label: string;
  readonly findings: readonly Finding[];
  /** Scrolls to the first one. */
  readonly reveals?: boolean;
}

/** What was accepted beside what the extractor found, under the sentence, which leads to the review screen. */
export function FindingList({ label, findings, reveals }: FindingListProps): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  return (
    <>
      <ul className={classes.findings} aria-label={label}>
        {findings.slice(0, limit).map(({ sentence, accepted, found }, index) => {
          const { head, tail } = (accepted ?? found)!;
          return (
            <li key={index} ref={reveals && index === 0 ? reveal : undefined}>
              <SentenceLink sentence={sentence} highlight={[...head.spans, ...tail.spans]} />
              <dl>
                <dt>Accepted</dt>
                <dd>{accepted ? <TripletLine triplet={accepted} /> : "nothing"}</dd>
                <dt>Found</dt>
                <dd>{found ? <TripletLine triplet={found} /> : "nothing"}</dd>
              </dl>
            </li>
          );
        })}
      </ul>
      {findings.length > limit && (
        <Button size="xs" variant="default" onClick={() => setLimit(limit + PAGE)}>
          Show more of the {findings.length}
        </Button>
      )}
    </>
  );
}
