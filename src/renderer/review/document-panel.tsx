import { useQuery, type UseQueryOptions } from "@tanstack/react-query";
import { memo, type ReactNode } from "react";
import type { Page, SentenceView } from "../../shared/contract/views.ts";
import { ROLES } from "../../shared/extraction.ts";
import { perform } from "../commands/run.ts";
import { queries, queryClient } from "../core/client.ts";
import { listenToProject } from "../core/project.ts";
import { PagedList, pageOf, type Paging } from "../parts/paged-list.tsx";
import { MarkedText } from "./marked-text.tsx";
import type { PanelProps } from "./panel.ts";
import { goTo } from "./queue.ts";
import classes from "./review.module.css";

// Pages that are on show take edits in place, so that no key makes them load again.
listenToProject({
  update({ sentences }) {
    const byKey = new Map(sentences.map((sentence) => [sentence.key, sentence]));
    queryClient.setQueriesData<Page<SentenceView>>({ queryKey: queries.sentences.list.key(), type: "active" }, (page) =>
      page?.items.some(({ key }) => byKey.has(key))
        ? { ...page, items: page.items.map((sentence) => byKey.get(sentence.key) ?? sentence) }
        : undefined,
    );
  },
});

/** The whole document for reading, with the accepted triplets highlighted. */
export function DocumentPanel({ sentence: { document, position, key } }: PanelProps): ReactNode {
  const query = (paging: Paging): UseQueryOptions<Page<SentenceView>> =>
    queries.sentences.list.queryOptions({ input: { ...paging, filter: { document } }, structuralSharing: false });
  const first = useQuery(query(pageOf(0))).data?.items[0];
  return (
    <PagedList
      key={document}
      label="The document"
      query={query}
      rowHeight={56}
      current={first && position - first.position}
      row={(sentence) => <Line sentence={sentence} isCurrent={sentence.key === key} />}
      empty={null}
    />
  );
}

const Line = memo(function Line(props: { readonly sentence: SentenceView; readonly isCurrent: boolean }): ReactNode {
  const { sentence, isCurrent } = props;
  const accepted = sentence.triplets.filter(({ status }) => status === "accepted");
  const parts = Object.fromEntries(
    ROLES.map((role) => [role, { spans: accepted.flatMap((triplet) => triplet[role]?.spans ?? []) }]),
  );
  return (
    <button
      type="button"
      className={classes.line}
      dir="auto"
      tabIndex={-1}
      aria-current={isCurrent}
      data-ends-paragraph={/\n\s*\n/.test(sentence.gap) || undefined}
      onClick={() => getSelection()!.isCollapsed && perform(() => goTo(sentence.key))}
    >
      <MarkedText passage={sentence} parts={parts} />
    </button>
  );
});
