import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Span } from "../../shared/span.ts";
import { perform } from "../commands/run.ts";
import { queries } from "../core/client.ts";
import { openSentence } from "../review/editor.ts";
import { MarkedText } from "../review/marked-text.tsx";
import { ListButton } from "./layout.tsx";

interface SentenceLinkProps {
  /** The sentence's key. */
  readonly sentence: string;
  readonly highlight?: readonly Span[];
  readonly detail?: string;
}

/** A sentence's text, which leads to it on the review screen. */
export function SentenceLink({ sentence, highlight = [], detail }: SentenceLinkProps): ReactNode {
  const view = useQuery(queries.sentences.around.queryOptions({ input: { sentence, before: 0, after: 0 } })).data;
  return (
    <ListButton detail={detail} onClick={() => perform(() => openSentence({ sentence }))}>
      {view?.current ? <MarkedText passage={view.current} parts={{ head: { spans: highlight } }} /> : "…"}
    </ListButton>
  );
}
