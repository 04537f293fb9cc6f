import { EmptyState, Text } from "@mantine/core";
import { IconTable } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { memo, type ReactNode } from "react";
import type { TripletRow } from "../../shared/contract/triplets.ts";
import { counted, formatNumber, formatShare } from "../../shared/wording.ts";
import { CommandButton } from "../commands/command-button.tsx";
import { perform, runCommand } from "../commands/run.ts";
import { FilterBar } from "../filter/filter-bar.tsx";
import { isEmptyFilter, useFilter } from "../filter/filter.ts";
import { PagedList, pageOf } from "../parts/paged-list.tsx";
import { AttributeTags, NameTag, PartChip, StatusMark, tripletText } from "../parts/triplet-line.tsx";
import { keyOf, openRow, tableQuery, toggleRow, useTable } from "./commands.ts";
import classes from "./table.module.css";

export function TableScreen(): ReactNode {
  const filter = useFilter();
  const { row: current, ticked } = useTable();
  const total = useQuery(tableQuery(filter, pageOf(0))).data?.total;
  const tickedCount = ticked === "all" ? total : ticked.size;
  return (
    <>
      <FilterBar>
        <Text size="xs" c="dimmed" component="output">
          {total !== undefined && counted(total, "triplet")}
          {tickedCount ? `, ${formatNumber(tickedCount)} ticked` : ""}
        </Text>
        <CommandButton command="accept-rows">Accept</CommandButton>
        <CommandButton command="reject-rows">Reject</CommandButton>
        <CommandButton command="relabel-rows">Relabel</CommandButton>
        <CommandButton command="suggest-all">Suggest for all</CommandButton>
      </FilterBar>
      <div className={classes.heading}>
        <input
          type="checkbox"
          aria-label="Tick all"
          checked={ticked === "all"}
          onChange={() => runCommand("tick-all")}
        />
        <div className={classes.cells} aria-hidden>
          {["Status", "Head", "Relation", "Tail", "Confidence", "Origin", "Sentence"].map((name) => (
            <span key={name}>{name}</span>
          ))}
        </div>
      </div>
      <PagedList
        label="Triplets"
        query={(paging) => tableQuery(filter, paging)}
        rowHeight={40}
        current={current}
        row={(row, index) => (
          <Row row={row} isCurrent={index === current} isTicked={ticked === "all" || ticked.has(keyOf(row))} />
        )}
        empty={
          isEmptyFilter(filter) ? (
            <EmptyState
              icon={<IconTable />}
              title="No triplets yet"
              description="Review some sentences, or let the extractor read them all."
            >
              <CommandButton command="suggest-all">Suggest for all</CommandButton>
            </EmptyState>
          ) : (
            <EmptyState icon={<IconTable />} title="No triplet passes the filter">
              <CommandButton command="clear-filter" />
            </EmptyState>
          )
        }
      />
    </>
  );
}

interface RowProps {
  readonly row: TripletRow;
  readonly isCurrent: boolean;
  readonly isTicked: boolean;
}

const Row = memo(function Row({ row, isCurrent, isTicked }: RowProps): ReactNode {
  const { status, head, relation, label, tail, confidence, origin, attributes } = row.triplet;
  return (
    <div className={classes.row} aria-current={isCurrent}>
      <input
        type="checkbox"
        tabIndex={-1}
        aria-label={`Tick ${tripletText(row.triplet)}`}
        checked={isTicked}
        onChange={() => toggleRow(row)}
      />
      <button type="button" className={classes.cells} tabIndex={-1} onClick={() => perform(() => openRow(row))}>
        <StatusMark status={status} />
        <span title={head.text}>
          <PartChip part="head" phrase={head} />
        </span>
        <span title={relation?.text}>
          {label !== undefined && <NameTag list="labels" name={label} />}{" "}
          {relation && <PartChip part="relation" phrase={relation} />} <AttributeTags attributes={attributes} />
        </span>
        <span title={tail.text}>
          <PartChip part="tail" phrase={tail} />
        </span>
        <small>{confidence !== undefined && formatShare(confidence)}</small>
        <small>{origin}</small>
        <small dir="auto">{row.sentence.text.slice(0, 300)}</small>
      </button>
    </div>
  );
});
