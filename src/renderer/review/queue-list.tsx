import { Button } from "@mantine/core";
import { IconCircle, IconCircleCheckFilled, IconFlagFilled, IconNote } from "@tabler/icons-react";
import { memo, type ReactNode, useDeferredValue } from "react";
import type { SentenceView } from "../../shared/contract/views.ts";
import { perform } from "../commands/run.ts";
import { reveal } from "../parts/reveal.ts";
import controls from "./queue-controls.module.css";
import { QueueControls } from "./queue-controls.tsx";
import { extend, goTo, useQueue } from "./queue.ts";
import classes from "./review.module.css";

/** More than two lines of the list can show. */
const PREVIEW_LENGTH = 160;

export function QueueList(): ReactNode {
  // The sentence is painted first, and the queue follows.
  const { sentences = [], cursor, hasEarlier, hasLater, isChoosing } = useDeferredValue(useQueue());
  return (
    <div className={controls.column}>
      <QueueControls />
      <nav className={classes.queue} aria-label="Queue">
        {hasEarlier && <More end="earlier" />}
        {sentences.map((sentence, index) => (
          <Row
            key={sentence.key}
            sentence={sentence}
            isCurrent={sentence.key === cursor}
            startsDocument={sentence.document !== sentences[index - 1]?.document}
          />
        ))}
        {isChoosing ? (
          <output className={controls.choosing}>Choosing what teaches most…</output>
        ) : (
          hasLater && <More end="later" />
        )}
      </nav>
    </div>
  );
}

const More = memo(function More({ end }: { readonly end: "earlier" | "later" }): ReactNode {
  return (
    <Button variant="subtle" size="xs" radius={0} fullWidth onClick={() => perform(() => extend(end))}>
      Show {end} sentences
    </Button>
  );
});

interface RowProps {
  readonly sentence: SentenceView;
  readonly isCurrent: boolean;
  readonly startsDocument: boolean;
}

const Row = memo(function Row({ sentence, isCurrent, startsDocument }: RowProps): ReactNode {
  return (
    <>
      {startsDocument && <div className={classes.queueDocument}>{sentence.header.name}</div>}
      <button
        ref={isCurrent ? reveal : undefined}
        type="button"
        className={classes.queueRow}
        aria-current={isCurrent}
        tabIndex={isCurrent ? 0 : -1}
        onClick={() => perform(() => goTo(sentence.key))}
      >
        {sentence.reviewed ? (
          <IconCircleCheckFilled size={15} color="var(--good)" aria-label="Reviewed" />
        ) : (
          <IconCircle size={15} opacity={0.45} aria-hidden />
        )}
        <span dir="auto">{sentence.text.slice(0, PREVIEW_LENGTH)}</span>
        {sentence.flagged && <IconFlagFilled size={14} color="var(--bad)" aria-label="Flagged" />}
        {sentence.note && <IconNote size={14} aria-label="Has a note" />}
      </button>
    </>
  );
});
