import { Group, Loader, Table } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Assessment, type Measure, MIN_TRIPLETS } from "../../shared/assessment.ts";
import type { Interval } from "../../shared/interval.ts";
import { formatNumber } from "../../shared/wording.ts";
import { Note } from "../parts/layout.tsx";
import { NameTag } from "../parts/triplet-line.tsx";
import { ConfusionMatrix } from "./confusion-matrix.tsx";
import classes from "./training.module.css";

interface ScoringProps<Result> {
  readonly query: UseQueryResult<Result>;
  readonly children: (result: Result) => ReactNode;
}

export function Scoring<Result>({ query, children }: ScoringProps<Result>): ReactNode {
  if (query.isError) return <Note>{query.error.message}</Note>;
  if (query.isSuccess) return children(query.data);
  return (
    <Group gap="xs" py="xs" component="output">
      <Loader size="xs" aria-hidden /> Scoring…
    </Group>
  );
}

interface AssessmentProps {
  readonly assessment: Assessment;
  /** Says which sentences the scores come from. */
  readonly children: ReactNode;
}

export function AssessmentView({ assessment, children }: AssessmentProps): ReactNode {
  const { labels, findings } = assessment;
  return (
    <>
      <Note>{children}</Note>
      <MeasureTable
        heading="Label"
        rows={[
          { key: "", name: labels.length > 0 ? "All labels" : "All triplets", measure: assessment },
          ...labels.map((each) => ({
            key: each.label,
            name: <NameTag list="labels" name={each.label} />,
            measure: each,
          })),
        ]}
      />
      {findings.length > 0 && <ConfusionMatrix labels={labels.map(({ label }) => label)} findings={findings} />}
    </>
  );
}

interface MeasureTableProps {
  readonly heading: string;
  readonly rows: readonly { readonly key: string; readonly name: ReactNode; readonly measure: Measure }[];
}

export function MeasureTable({ heading, rows }: MeasureTableProps): ReactNode {
  return (
    <Table className={classes.measures} aria-label="Scores" verticalSpacing={4}>
      <Table.Caption>Scores from 0 to 100, each with its 95% interval.</Table.Caption>
      <Table.Thead>
        <Table.Tr>
          {[heading, "Accepted", "Found", "Precision", "Recall", "F1"].map((column) => (
            <Table.Th key={column}>{column}</Table.Th>
          ))}
          <Table.Td />
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map(({ key, name, measure: { accepted, found, scores, intervals } }) => (
          <Table.Tr key={key}>
            <Table.Th scope="row">{name}</Table.Th>
            <Table.Td>{formatNumber(accepted)}</Table.Td>
            <Table.Td>{formatNumber(found)}</Table.Td>
            <Score cases={found} value={scores.precision} interval={intervals.precision} />
            <Score cases={accepted} value={scores.recall} interval={intervals.recall} />
            <Score cases={accepted + found} value={scores.f1} interval={intervals.f1} />
            <Table.Td c="dimmed">{accepted < MIN_TRIPLETS && "Too few to rely on"}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

export function points(score: number): string {
  return (100 * score).toFixed(0);
}

function Score(props: { readonly cases: number; readonly value: number; readonly interval: Interval }): ReactNode {
  if (props.cases === 0) return <Table.Td>–</Table.Td>;
  return (
    <Table.Td>
      {points(props.value)} <small>{props.interval.map(points).join("–")}</small>
    </Table.Td>
  );
}
