import type { UseQueryOptions } from "@tanstack/react-query";
import { create } from "zustand";
import type { TripletRow } from "../../shared/contract/triplets.ts";
import type { Page } from "../../shared/contract/views.ts";
import type { BulkAction } from "../../shared/edits/action.ts";
import type { Filter } from "../../shared/filter.ts";
import { queries, queryClient } from "../core/client.ts";
import { listenToProject } from "../core/project.ts";
import { useFilter } from "../filter/filter.ts";
import { pageOf, type Paging } from "../parts/paged-list.tsx";
import { chooseLabel } from "../review/choices.ts";
import { openSentence } from "../review/editor.ts";
import { applyBulkEdit, previewBulkEdit } from "./bulk-preview.tsx";

interface Table {
  readonly row: number;
  /** Ticked triplets by `keyOf`, or every one that passes the filter. */
  readonly ticked: ReadonlyMap<string, TripletRow> | "all";
}

const UNTOUCHED: Table = { row: 0, ticked: new Map() };

export const useTable = create<Table>(() => UNTOUCHED);

useFilter.subscribe(() => useTable.setState(UNTOUCHED));
listenToProject({ reset: () => useTable.setState(UNTOUCHED) });

export function keyOf({ sentence, triplet }: TripletRow): string {
  return `${sentence.key} ${triplet.id}`;
}

export function tableQuery(filter: Filter, paging: Paging): UseQueryOptions<Page<TripletRow>> {
  return queries.triplets.list.queryOptions({ input: { ...paging, filter } });
}

/** The page with a row, as it is on show. */
function pageWith(row: number): Page<TripletRow> | undefined {
  return queryClient.getQueryData(tableQuery(useFilter.getState(), pageOf(row)).queryKey);
}

function currentRow(): TripletRow | undefined {
  const { row } = useTable.getState();
  return pageWith(row)?.items[row - pageOf(row).offset];
}

function moveRow(step: number): void {
  const last = (pageWith(0)?.total ?? 0) - 1;
  useTable.setState(({ row }) => ({ row: Math.max(0, Math.min(row + step, last)) }));
}

export function toggleRow(row: TripletRow): void {
  const { ticked } = useTable.getState();
  const next = new Map(ticked === "all" ? [] : ticked);
  if (!next.delete(keyOf(row))) next.set(keyOf(row), row);
  useTable.setState({ ticked: next });
}

/** Acts on the ticked rows, or else on the current one. */
async function act(action: BulkAction): Promise<void> {
  const { ticked } = useTable.getState();
  if (ticked === "all") return previewBulkEdit({ kind: "filter", filter: useFilter.getState(), action });
  const rows = ticked.size > 0 ? [...ticked.values()] : [currentRow() ?? []].flat();
  if (rows.length === 0) return;
  const triplets = rows.map(({ sentence, triplet }) => ({ sentence: sentence.key, triplet: triplet.id }));
  await applyBulkEdit({ kind: "selection", triplets, action });
  useTable.setState({ ticked: new Map() });
  // The next key must act on the rows as they now are.
  await queryClient.refetchQueries({ queryKey: queries.triplets.list.key(), type: "active" }, { cancelRefetch: false });
  moveRow(0);
}

export function openRow({ sentence, triplet }: TripletRow): Promise<void> {
  return openSentence({ sentence: sentence.key, triplet: triplet.id });
}

export const tableCommands = {
  "next-row": () => moveRow(1),
  "previous-row": () => moveRow(-1),
  "tick-row": () => currentRow() && toggleRow(currentRow()!),
  "tick-all": () => useTable.setState(({ ticked }) => ({ ticked: ticked === "all" ? new Map() : "all" })),
  "accept-rows": () => act({ kind: "accept" }),
  "reject-rows": () => act({ kind: "reject" }),
  "relabel-rows": () =>
    chooseLabel({
      onLabel: (label) => act({ kind: "relabel", label }),
      onNoLabel: () => act({ kind: "relabel", label: null }),
    }),
  "open-row": () => currentRow() && openRow(currentRow()!),
};
