import { IconCheck, IconX } from "@tabler/icons-react";
import { memo, type ReactNode } from "react";
import type { SentenceView } from "../../shared/contract/views.ts";
import { ruleText } from "../../shared/stored-rule.ts";
import { spansOf, type Triplet } from "../../shared/triplet.ts";
import { formatShare } from "../../shared/wording.ts";
import { handle, perform } from "../commands/run.ts";
import { reveal } from "../parts/reveal.ts";
import { StatusMark, TripletLine } from "../parts/triplet-line.tsx";
import { Votes } from "../team/submissions.tsx";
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
      {triplets.map((triplet, index) => {
        const isFocused = triplet.id === focused?.id;
        return <Row key={index} sentence={sentence} triplet={isFocused ? focused : triplet} isFocused={isFocused} />;
      })}
    </ul>
  );
}

/** A click handler that focuses a triplet, and then does something to it. */
function actOn(triplet: string, then?: () => unknown): () => void {
  return () =>
    perform(() => {
      focusTriplet(triplet);
      return then?.();
    });
}

const Verdicts = memo(function Verdicts({ triplet }: { readonly triplet: string }): ReactNode {
  const button = { type: "button", className: classes.verdict } as const;
  return (
    <>
      <button {...button} aria-label="Accept" onClick={actOn(triplet, () => handle("accept"))}>
        <IconCheck size={16} />
      </button>
      <button {...button} aria-label="Reject" onClick={actOn(triplet, () => handle("reject"))}>
        <IconX size={16} />
      </button>
    </>
  );
});

interface RowProps {
  readonly sentence: SentenceView;
  readonly triplet: Triplet;
  readonly isFocused: boolean;
}

function Row({ sentence, triplet, isFocused }: RowProps): ReactNode {
  const alternative = useEditor((editor) => (isFocused ? editor.alternative : undefined));
  const wasChosen = useEditor((editor) => isFocused && editor.triplet !== undefined);
  const isSaving = useEditor((editor) => editor.unsaved?.triplet === triplet.id);

  const passages = passagesOf(sentence).filter((passage) => touches(passage, spansOf(triplet)));
  const { head, relation, tail } = triplet;
  return (
    <li ref={wasChosen ? reveal : undefined} className={classes.triplet} aria-current={isFocused} aria-busy={isSaving}>
      <button type="button" className={classes.tripletBody} tabIndex={-1} onClick={actOn(triplet.id)}>
        <StatusMark status={isSaving ? "saving" : triplet.status} />
        <TripletLine triplet={triplet} />
        <small title={triplet.rule && ruleText(triplet.rule)}>
          {alternative && `alternative ${alternative.index + 1} of ${alternative.candidates.length} · `}
          {sentence.submissions && !alternative ? (
            <Votes triplet={triplet} submissions={sentence.submissions} />
          ) : triplet.confidence !== undefined && (alternative || triplet.status === "suggested") ? (
            formatShare(triplet.confidence)
          ) : (
            triplet.origin
          )}
        </small>
      </button>
      <Verdicts triplet={triplet.id} />
      {passages.length > 1 &&
        passages.map((passage) => (
          <button
            key={passage.key}
            type="button"
            className={classes.jump}
            title="Go to this sentence"
            dir="auto"
            onClick={actOn(triplet.id, () => jumpTo(passage.key, triplet))}
          >
            <MarkedText passage={passage} parts={{ head, relation, tail }} />
          </button>
        ))}
    </li>
  );
}
