import { useDidUpdate } from "@mantine/hooks";
import { type MouseEvent, type ReactNode, useRef } from "react";
import type { SentenceView } from "../../shared/contract/views.ts";
import type { Span } from "../../shared/span.ts";
import { spansOf, type Triplet } from "../../shared/triplet.ts";
import { startsUnspaced } from "../../shared/words.ts";
import { perform } from "../commands/run.ts";
import { useProject } from "../core/project.ts";
import { colourOf } from "../parts/colours.ts";
import { takeMention } from "./draft-commands.ts";
import { useEditor } from "./editor.ts";
import { MarkedText } from "./marked-text.tsx";
import { selectedPhrase, selectSpans } from "./mention-commands.ts";
import classes from "./review.module.css";
import type { ListedMention } from "./sentence-contents.ts";
import { hull, overlaps, type Passage, selectedSpans, touches, wordsOf } from "./word-spans.ts";

/** A sentence with more characters than this is set smaller. */
const LONG = 240;

/** The document offset under the pointer, if that is over marked text. */
function offsetAt({ clientX, clientY }: MouseEvent): number | undefined {
  const caret = document.caretPositionFromPoint(clientX, clientY);
  const start = caret?.offsetNode instanceof Text ? caret.offsetNode.parentElement?.dataset.start : undefined;
  return start === undefined ? undefined : Number(start) + caret!.offset;
}

/** Of the one or two words at a click's offset, the one that it means. */
function clickedWord(words: readonly Span[], { clientX, clientY }: MouseEvent, { text, start }: Passage): Span {
  // A click between a word and its comma means the word.
  if (!words.some(([from]) => startsUnspaced(text.slice(from - start)))) {
    return words.toSorted((a, b) => b[1] - b[0] - (a[1] - a[0]))[0]!;
  }
  const caret = document.caretPositionFromPoint(clientX, clientY)?.getClientRect();
  return words.at(caret && clientX < caret.left ? 0 : -1)!;
}

/**
 * Turns a click or drag into a selection of whole words; with Alt, of the very characters. Ctrl adds a piece.
 * The ends come from the pointer, since Chromium's own selection loses its anchor in some drags from the first word.
 */
function selectByMouse(from: number | undefined, event: MouseEvent, sentence: SentenceView): void {
  const to = offsetAt(event);
  if (from === undefined || to === undefined) return;
  const dragged: Span = [Math.min(from, to), Math.max(from, to)];
  const isClick = dragged[0] === dragged[1];
  const words = wordsOf(sentence).filter((word) =>
    isClick ? word[0] <= dragged[0] && dragged[0] <= word[1] : overlaps(word, dragged),
  );
  getSelection()!.removeAllRanges();
  if (words.length === 0) return;

  const span = isClick ? clickedWord(words, event, sentence) : event.altKey ? dragged : hull(words);
  const isPiece = event.ctrlKey || event.metaKey;
  perform(async () => {
    const { selection, draft } = useEditor.getState();
    selectSpans([...(isPiece && selection ? selectedSpans(selection) : []), span]);
    if (draft && !isPiece) await takeMention(selectedPhrase());
  });
}

interface SentenceTextProps {
  readonly sentence: SentenceView;
  readonly triplet: Triplet | undefined;
  readonly mentions: readonly ListedMention[];
}

export function SentenceText({ sentence, triplet, mentions }: SentenceTextProps): ReactNode {
  const selection = useEditor((editor) => editor.selection);
  const draft = useEditor((editor) => editor.draft);
  const part = useEditor((editor) => editor.part);
  const schema = useProject((summary) => summary.schema);
  const parts = draft ?? (triplet && { head: triplet.head, relation: triplet.relation, tail: triplet.tail });
  const underlines = mentions.map(({ spans, stored }) => ({
    spans,
    colour: colourOf(schema, "types", stored?.type),
  }));
  const context = triplet && !draft ? sentence.context.filter((passage) => touches(passage, spansOf(triplet))) : [];

  const isLong = sentence.text.length > LONG;
  const box = useRef<HTMLElement>(null);
  const pressedAt = useRef<number>(undefined);
  const release = (event: MouseEvent): void => {
    selectByMouse(pressedAt.current, event, sentence);
    pressedAt.current = undefined;
  };
  const adjusted = triplet?.[part]?.spans.join();
  useDidUpdate(() => {
    const target = isLong && box.current!.querySelector(selection ? "[data-selected]" : `[data-part=${part}]`);
    if (target) target.scrollIntoView({ block: "nearest" });
  }, [isLong, selection, part, adjusted]);

  return (
    <section
      ref={box}
      className={classes.text}
      aria-label="Text"
      tabIndex={isLong ? 0 : undefined}
      data-long={isLong || undefined}
      data-adjusting={selection ? undefined : part}
    >
      {context.map((passage) => (
        <p key={passage.key} className={classes.context} dir="auto">
          <MarkedText passage={passage} parts={parts} />
        </p>
      ))}
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the keyboard has commands for this */}
      <p
        dir="auto"
        data-testid="sentence"
        onMouseDown={(event) => (pressedAt.current = offsetAt(event))}
        onMouseUp={release}
      >
        <MarkedText
          passage={sentence}
          parts={parts}
          selected={selection && selectedSpans(selection)}
          underlines={underlines}
        />
      </p>
    </section>
  );
}
