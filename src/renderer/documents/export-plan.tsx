import { Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { ExportReport } from "../../shared/contract/documents.ts";
import { counted, formatNumber } from "../../shared/wording.ts";
import classes from "./documents.module.css";

/** What an export would hold, and what it would lose. */
export function ExportPlan({
  plan,
  dropsRepeats,
}: {
  readonly plan: ExportReport;
  readonly dropsRepeats?: boolean;
}): ReactNode {
  const { documents, triplets, names, splits, repeats, losses } = plan;
  return (
    <div className={classes.wrapped}>
      <Text size="sm" fw={600}>
        {counted(documents, "document")} with {counted(triplets, "triplet")}, as {names.join(" and ")}
      </Text>
      {splits?.map((part) => (
        <Text key={part.split} size="sm">
          {part.split}: {counted(part.documents, "document")}, {counted(part.sentences, "sentence")},{" "}
          {counted(part.triplets, "triplet")}
        </Text>
      ))}
      {repeats && (
        <Text size="sm" mt={4} lineClamp={3}>
          {repeats.count === 0
            ? "No sentence repeats across the splits."
            : `${dropsRepeats ? "Dropped, as an earlier split has them" : "In an earlier split too"}: ${counted(repeats.count, "sentence")}, such as “${repeats.examples[0]}”`}
        </Text>
      )}
      {losses.length === 0 ? (
        <Text size="sm" c="dimmed" mt={4}>
          The format holds all of it.
        </Text>
      ) : (
        <Table mt="xs" verticalSpacing={3} horizontalSpacing={0} fz="sm">
          <Table.Thead>
            <Table.Tr>
              <Table.Th colSpan={2}>What this export cannot hold</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {losses.map(({ what, count }) => (
              <Table.Tr key={what}>
                <Table.Td>{what}</Table.Td>
                <Table.Td ta="right" pl="sm" style={{ whiteSpace: "nowrap" }}>
                  {formatNumber(count)}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </div>
  );
}
