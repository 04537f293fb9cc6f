import {
  Center,
  EmptyState,
  type EmptyStateProps,
  Group,
  Loader,
  Text,
  TextInput,
  Title,
  UnstyledButton,
} from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import classes from "./parts.module.css";
import { type MarkedStatus, StatusMark } from "./triplet-line.tsx";

interface PageProps {
  readonly title: string;
  readonly description: ReactNode;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

/** A screen with a heading. Its children fill the rest of the height. */
export function Page({ title, description, actions, children }: PageProps): ReactNode {
  return (
    <div className={classes.page}>
      <Group className={classes.pageHeading} gap="xs" wrap="nowrap">
        <div style={{ flex: 1 }}>
          <Title order={2} size="h4">
            {title}
          </Title>
          <Text size="sm" c="dimmed">
            {description}
          </Text>
        </div>
        {actions}
      </Group>
      <div className={classes.pageBody}>{children}</div>
    </div>
  );
}

interface ColumnProps {
  /** In pixels, or as CSS. Without it the column takes the room that is left. */
  readonly width?: number | string;
  readonly children: ReactNode;
}

export function Column({ width, children }: ColumnProps): ReactNode {
  return (
    <div className={classes.column} data-side={width ? "" : undefined} style={{ width }}>
      {children}
    </div>
  );
}

/** Fills its column and scrolls. */
export function Scroller({ label, children }: { readonly label: string; readonly children: ReactNode }): ReactNode {
  return (
    <section className={classes.scroller} data-padded aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

export function SectionTitle({ children }: { readonly children: ReactNode }): ReactNode {
  return <h3 className={classes.sectionTitle}>{children}</h3>;
}

export function Note({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <Text size="sm" c="dimmed" py={4}>
      {children}
    </Text>
  );
}

export function ButtonBar({ children }: { readonly children: ReactNode }): ReactNode {
  return <div className={classes.buttonBar}>{children}</div>;
}

/** Fills the room of something that is not there yet, and says what to do. */
export function Empty(props: EmptyStateProps): ReactNode {
  return (
    <Center flex={1} p="xl">
      <EmptyState maw={460} {...props} />
    </Center>
  );
}

export function Loading(): ReactNode {
  return (
    <Center flex={1}>
      <Loader aria-hidden />
    </Center>
  );
}

interface AwaitedProps<Data> {
  readonly query: UseQueryResult<Data>;
  readonly children: (data: Data) => ReactNode;
}

/** Shows the result of a query once it is there, or why there is none. */
export function Awaited<Data>({ query, children }: AwaitedProps<Data>): ReactNode {
  if (query.isError) return <Center flex={1}>{query.error.message}</Center>;
  return query.isPending ? <Loading /> : children(query.data);
}

interface ListButtonProps {
  readonly isCurrent?: boolean;
  readonly detail?: ReactNode;
  readonly onClick: () => void;
  readonly children: ReactNode;
}

export function ListButton({ isCurrent, detail, onClick, children }: ListButtonProps): ReactNode {
  return (
    <UnstyledButton className={classes.listButton} aria-current={isCurrent} onClick={onClick}>
      <span dir="auto">{children}</span>
      {detail !== undefined && <small>{detail}</small>}
    </UnstyledButton>
  );
}

interface StatusRowProps extends ListButtonProps {
  readonly status: MarkedStatus;
  readonly note?: string;
}

/** A row of things to decide on. */
export function StatusRow({ status, note, children, ...button }: StatusRowProps): ReactNode {
  return (
    <ListButton {...button}>
      <span className={classes.statusRow}>
        <StatusMark status={status} />
        <span dir="auto">
          {children}
          {note && <small>{note}</small>}
        </span>
      </span>
    </ListButton>
  );
}

export function NameSearch(props: { readonly label: string; readonly onSearch: (name: string) => void }): ReactNode {
  const search = useDebouncedCallback(props.onSearch, 100);
  return (
    <TextInput
      m="xs"
      size="xs"
      type="search"
      aria-label={props.label}
      placeholder={props.label}
      leftSection={<IconSearch size={14} />}
      onChange={(event) => search(event.currentTarget.value)}
    />
  );
}
