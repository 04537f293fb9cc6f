import { Center, Loader, Text } from "@mantine/core";
import { keepPreviousData, useQueries, useQuery, type UseQueryOptions } from "@tanstack/react-query";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useRef } from "react";
import type { Page } from "../../shared/contract/views.ts";
import { formatNumber } from "../../shared/wording.ts";
import classes from "./parts.module.css";

const PAGE_SIZE = 100;

/** Browsers cannot scroll an element much taller than this, in pixels. */
const MAX_HEIGHT = 30_000_000;

export interface Paging {
  readonly offset: number;
  readonly limit: number;
}

/** The page that holds a row. */
export function pageOf(row: number): Paging {
  return { offset: row - (row % PAGE_SIZE), limit: PAGE_SIZE };
}

interface PagedListProps<Item> {
  readonly label: string;
  readonly query: (paging: Paging) => UseQueryOptions<Page<Item>>;
  /** In pixels; an estimate is enough. */
  readonly rowHeight: number;
  readonly row: (item: Item, index: number) => ReactNode;
  /** A row to keep in view. */
  readonly current?: number;
  readonly empty: ReactNode;
}

/** A list of any length that fetches and draws only the rows in view. */
export function PagedList<Item>({ label, query, rowHeight, row, current, empty }: PagedListProps<Item>): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  const first = useQuery({ ...query(pageOf(0)), placeholderData: keepPreviousData });
  const total = first.data?.total;
  const count = Math.min(total ?? 0, Math.floor(MAX_HEIGHT / rowHeight));
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 4,
    useFlushSync: false,
  });
  const rows = virtualizer.getVirtualItems();
  const offsets = [...new Set(rows.map(({ index }) => pageOf(index).offset))];
  const pages = useQueries({ queries: offsets.map((offset) => query(pageOf(offset))) });
  const itemAt = (index: number): Item | undefined => {
    const { offset } = pageOf(index);
    return (offset === 0 ? first : pages[offsets.indexOf(offset)])?.data?.items[index - offset];
  };

  const isCurrentLoaded = current !== undefined && itemAt(current) !== undefined;
  const followed = useRef<number>(undefined);
  useEffect(() => {
    // Rows are measured only once they are loaded, so the scroll is repeated then, but never against the user.
    if (current === undefined || current >= count || followed.current === current) return;
    const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
    if (current <= startIndex || current >= endIndex) virtualizer.scrollToIndex(current, { align: "center" });
    if (isCurrentLoaded) followed.current = current;
  }, [virtualizer, current, count, isCurrentLoaded]);

  return (
    <section ref={scroller} className={classes.scroller} aria-label={label} tabIndex={0}>
      {count === 0 && (
        <Center h="100%" p="md">
          {first.isPending ? <Loader size="sm" aria-hidden /> : (first.error?.message ?? empty)}
        </Center>
      )}
      <ul className={classes.rows} style={{ height: virtualizer.getTotalSize() }}>
        {rows.map(({ index, start, size }) => {
          const item = itemAt(index);
          return (
            <li key={index} ref={virtualizer.measureElement} data-index={index} style={{ top: start }}>
              {item === undefined ? <div style={{ height: size }} /> : row(item, index)}
            </li>
          );
        })}
      </ul>
      {total !== undefined && total > count && (
        <Text p="md" ta="center" size="sm" c="dimmed">
          These are the first {formatNumber(count)}. Narrow the list to see the others.
        </Text>
      )}
    </section>
  );
}

interface HeldListProps<Item> extends Omit<PagedListProps<Item>, "query" | "empty"> {
  readonly items: readonly Item[];
  readonly empty?: ReactNode;
}

/** The same for items that the window holds. Its pages hold only their places. */
export function HeldList<Item>({ items, row, empty, ...list }: HeldListProps<Item>): ReactNode {
  const total = items.length;
  const query = ({ offset, limit }: Paging): UseQueryOptions<Page<number>> => {
    const page = { total, items: Array.from({ length: limit }, (_, index) => offset + index) };
    return { queryKey: ["places", total, offset], queryFn: () => page, initialData: page, staleTime: "static" };
  };
  return <PagedList {...list} query={query} empty={empty} row={(index) => row(items[index]!, index)} />;
}
