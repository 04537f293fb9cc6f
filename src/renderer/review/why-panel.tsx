import { Loader, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Candidate } from "../../shared/contract/review.ts";
import type { SentenceView } from "../../shared/contract/views.ts";
import type { Decision } from "../../shared/decision.ts";
import { type Triplet, wordsKey } from "../../shared/triplet.ts";
import { perform } from "../commands/run.ts";
import { queries } from "../core/client.ts";
import { useProject } from "../core/project.ts";
import { Note, Scroller, SectionTitle } from "../parts/layout.tsx";
import { PartChip, tripletText } from "../parts/triplet-line.tsx";
import { formatShare, formatTime } from "../parts/wording.ts";
import { edit } from "./editor.ts";
import type { PanelProps } from "./panel.ts";
import classes from "./review.module.css";
import { replacedBy } from "./sentence-contents.ts";
import { spansByPart } from "./triplet-commands.ts";

/** Where the focused triplet comes from, and what else the search considered. */
export function WhyPanel({ sentence, triplet }: PanelProps): ReactNode {
  return (
    <Scroller label="History and search tree">
      {triplet && <History sentence={sentence} triplet={triplet} />}
      <SectionTitle>Search tree</SectionTitle>
      <SearchTree sentence={sentence} triplet={triplet} />
    </Scroller>
  );
}

const DONE: Readonly<Record<Decision["action"], string>> = {
  add: "Added",
  accept: "Accepted",
  reject: "Rejected",
  revise: "Words changed",
  swap: "Swapped",
  relabel: "Relabelled",
  "set-attribute": "Attribute set",
};

function sourceOf({ origin, extractor, confidence }: Triplet): string {
  const share = confidence !== undefined && formatShare(confidence);
  return [origin, extractor && `extractor ${extractor}`, share].filter(Boolean).join(" · ");
}

function History({ sentence, triplet }: { readonly sentence: SentenceView; readonly triplet: Triplet }): ReactNode {
  return (
    <>
      <SectionTitle>History</SectionTitle>
      <Text size="sm" mb={4}>
        Origin: {sourceOf(triplet)}
      </Text>
      <ol className={classes.history} aria-label="History">
        {replacedBy(triplet, sentence).map((original) => (
          <li key={original.id}>
            Suggested as {tripletText(original)}
            <small>{sourceOf(original)}</small>
          </li>
        ))}
        {triplet.history?.map(({ action, annotator, time, bulk, blind }, index) => (
          <li key={index}>
            {DONE[action]} by {annotator}
            {bulk && ", in bulk"}
            {blind && ", blind"}
            <small>{formatTime(time)}</small>
          </li>
        ))}
      </ol>
    </>
  );
}

function SearchTree({ sentence, triplet }: PanelProps): ReactNode {
  const extractor = useProject((summary) => summary.extractors.current);
  const options = queries.suggestions.explored.queryOptions({ input: { sentence: sentence.key } });
  const explored = useQuery({ ...options, queryKey: [...options.queryKey, extractor] });
  if (explored.isPending) return <Loader size="xs" aria-hidden />;
  if (explored.isError) return <Note>{explored.error.message}</Note>;
  if (explored.data.length === 0) return <Note>The search found nothing in this sentence.</Note>;
  const focused = triplet && wordsKey(triplet);
  const byRelation = Map.groupBy(explored.data, ({ relation }) => JSON.stringify(relation));
  return (
    <>
      <Text size="xs" c="dimmed">
        Grouped by relation. A tick marks the choices of extractor {extractor}. Click a row to add it.
      </Text>
      <table className={classes.tree}>
        <thead>
          <tr>
            <th scope="col">Head · tail</th>
            <th scope="col">Visits</th>
            <th scope="col">Prior</th>
            <th scope="col">Value</th>
          </tr>
        </thead>
        {Array.from(byRelation, ([key, candidates]) => (
          <tbody key={key}>
            <tr>
              <th scope="rowgroup" colSpan={4}>
                <PartChip part="relation" phrase={candidates[0]!.relation} />
              </th>
            </tr>
            {candidates.map((candidate) => (
              <Branch key={wordsKey(candidate)} candidate={candidate} isFocused={wordsKey(candidate) === focused} />
            ))}
          </tbody>
        ))}
      </table>
    </>
  );
}

function Branch({ candidate, isFocused }: { readonly candidate: Candidate; readonly isFocused: boolean }): ReactNode {
  const { head, tail, chosen, edge } = candidate;
  return (
    <tr aria-current={isFocused}>
      <td>
        <button type="button" onClick={() => perform(() => edit({ kind: "add", ...spansByPart(candidate) }))}>
          {chosen && "✓ "}
          {tripletText({ head, tail })}
        </button>
      </td>
      <td>{edge.visits}</td>
      <td>{edge.prior.toFixed(2)}</td>
      <td>{edge.value.toFixed(2)}</td>
    </tr>
  );
}
