import { Loader } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Candidate } from "../../shared/contract/review.ts";
import type { SentenceView } from "../../shared/contract/views.ts";
import { statementKey } from "../../shared/edits/suggest.ts";
import { extractorInUse, stampOf } from "../../shared/extractor-in-use.ts";
import type { Triplet } from "../../shared/triplet.ts";
import { counted, formatShare } from "../../shared/wording.ts";
import { perform } from "../commands/run.ts";
import { queries } from "../core/client.ts";
import { useProject } from "../core/project.ts";
import { Note } from "../parts/layout.tsx";
import { TripletLine } from "../parts/triplet-line.tsx";
import { type Branch, branchesOf } from "./branches.ts";
import { edit } from "./editor.ts";
import classes from "./search-tree.module.css";
import { spansByPart } from "./triplet-commands.ts";

interface SearchTreeProps {
  readonly sentence: SentenceView;
  readonly triplet: Triplet | undefined;
}

/** What the extractor chose for a sentence, and what it chose each triplet over. */
export function SearchTree({ sentence, triplet }: SearchTreeProps): ReactNode {
  const extractor = useProject((summary) => extractorInUse(summary).version);
  const stamp = useProject(stampOf);
  const options = queries.suggestions.explored.queryOptions({ input: { sentence: sentence.key } });
  const isBlind = useProject(({ assignment }) => assignment?.blind) || (sentence.audit && !sentence.reviewed);
  const explored = useQuery({ ...options, queryKey: [...options.queryKey, stamp], enabled: !isBlind });
  if (isBlind) return <Note>This sentence is annotated blind, so the extractor says nothing about it.</Note>;
  if (explored.isPending) return <Loader size="xs" aria-hidden />;
  if (explored.isError) return <Note>{explored.error.message}</Note>;
  if (explored.data.length === 0) return <Note>The search found nothing in this sentence.</Note>;
  const chosen = explored.data.filter((candidate) => candidate.chosen).length;
  return (
    <div className={classes.tree}>
      <p>
        Extractor {extractor} proposed {counted(explored.data.length, "triplet")}, and the search chose{" "}
        {chosen || "none"}. Click one to add it.
      </p>
      <ul aria-label="Search tree">
        {branchesOf(explored.data).map((branch, index) => (
          <BranchItem key={`${sentence.key} ${index}`} {...branch} focused={triplet && statementKey(triplet)} />
        ))}
      </ul>
      <p>
        The search adds one triplet at a time, the one that it <b>visited</b> most, until stopping is better. The{" "}
        <b>prior</b> is how promising a triplet looked beforehand, and the <b>value</b> what it and the triplets after
        it turned out to add.
      </p>
    </div>
  );
}

function BranchItem({ chosen, rivals, focused }: Branch & { readonly focused: string | undefined }): ReactNode {
  const { visited = [], unvisited = [] } = Object.groupBy(rivals, ({ edge }) =>
    edge.visits > 0 ? "visited" : "unvisited",
  );
  const leaves = (candidates: readonly Candidate[]): ReactNode =>
    candidates.map((candidate, index) => (
      <li key={index}>
        <Leaf candidate={candidate} />
      </li>
    ));
  return (
    <li>
      {chosen ? <Leaf candidate={chosen} isFocused={statementKey(chosen) === focused} /> : <h4>Left out altogether</h4>}
      <ul>
        {leaves(visited)}
        {unvisited.length > 0 && (
          <li>
            <details>
              <summary>{counted(unvisited.length, "reading")} too unlikely to visit</summary>
              <ul>{leaves(unvisited)}</ul>
            </details>
          </li>
        )}
      </ul>
    </li>
  );
}

function Leaf({ candidate, isFocused }: { readonly candidate: Candidate; readonly isFocused?: boolean }): ReactNode {
  const { chosen, confidence, edge } = candidate;
  return (
    <button
      type="button"
      aria-current={isFocused}
      onClick={() => perform(() => edit({ kind: "add", ...spansByPart(candidate) }))}
    >
      <TripletLine triplet={candidate} />
      <small>
        {chosen && <IconCheck size={13} stroke={2.5} aria-hidden />}
        <b>
          {chosen && "Chosen, "}
          {formatShare(confidence)} likely
        </b>
        <br />
        {counted(edge.visits, "visit")} · prior {edge.prior.toFixed(2)}
        {edge.visits > 0 && ` · value ${edge.value.toFixed(2)}`}
      </small>
    </button>
  );
}
