import { IconCheck, IconX } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { SentenceView } from "../../shared/contract/views.ts";
import { spansOf, type Triplet } from "../../shared/triplet.ts";
import { handle, perform } from "../commands/run.ts";
import { reveal } from "../parts/reveal.ts";
import { StatusMark, TripletLine } from "../parts/triplet-line.tsx";
import { formatShare } from "../parts/wording.ts";
import { focusTriplet, useEditor } from "./editor.ts";
import { MarkedText } from "./marked-text.tsx";
import classes from "./review.module.css";
import { passagesOf } from "./sentence-contents.ts";
import { jumpTo } from "./triplet-commands.ts";
import { touches } from "./word-spans.ts";

interface TripletListProps {
  readonly sentence: SentenceView;
  readonly triplets: readonly Triplet[];
  readonly focused: Triplet | undefined;
}

export function TripletList({ sentence, triplets, focused }: TripletListProps): ReactNode {
  return (
    <ul className={classes.triplets} aria-label="Triplets">
      {triplets.map((triplet) => {
        const isFocused = triplet.id === focused?.id;
        return (
          <Row key={triplet.id} sentence={sentence} triplet={isFocused ? focused : triplet} isFocused={isFocused} />
        );
      })}
    </ul>
  );
}

interface RowProps {
  readonly sentence: SentenceView;
  readonly triplet: Triplet;
  readonly isFocused: boolean;
}

function Row({ sentence, triplet, isFocused }: RowProps): ReactNode {
  const alternative = useEditor((editor) => (isFocused ? editor.alternative : undefined));
  const wasChosen = useEditor((editor) => isFocused && editor.triplet !== undefined);

  const act = (then?: () => unknown) => () =>
    perform(() => {
      focusTriplet(triplet.id);
      return then?.();
    });
  const passages = passagesOf(sentence).filter((passage) => touches(passage, spansOf(triplet)));
  const { head, relation, tail } = triplet;
  return (
    <li ref={wasChosen ? reveal : undefined} className={classes.triplet} aria-current={isFocused}>
      <button type="button" className={classes.tripletBody} tabIndex={-1} onClick={act()}>
        <StatusMark status={triplet.status} />
        <TripletLine triplet={triplet} />
        <small>
          {alternative && `alternative ${alternative.index + 1} of ${alternative.candidates.length} · `}
          {triplet.confidence !== undefined && (alternative || triplet.status === "suggested")
            ? formatShare(triplet.confidence)
            : triplet.origin}
        </small>
      </button>
      <button type="button" className={classes.verdict} aria-label="Accept" onClick={act(() => handle("accept"))}>
        <IconCheck size={16} />
      </button>
      <button type="button" className={classes.verdict} aria-label="Reject" onClick={act(() => handle("reject"))}>
        <IconX size={16} />
      </button>
      {passages.length > 1 &&
        passages.map((passage) => (
          <button
            key={passage.key}
            type="button"
            className={classes.jump}
            title="Go to this sentence"
            dir="auto"
            onClick={act(() => jumpTo(passage.key, triplet))}
          >
            <MarkedText passage={passage} parts={{ head, relation, tail }} />
          </button>
        ))}
    </li>
  );
}
