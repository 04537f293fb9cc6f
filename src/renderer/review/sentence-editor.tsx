import { Alert, Button, Loader, Progress, Text } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { IconAlertTriangle, IconCircleCheckFilled, IconFlag, IconFlagFilled, IconNote } from "@tabler/icons-react";
import { memo, type ReactNode, useRef } from "react";
import type { SentenceView } from "../../shared/contract/views.ts";
import { pageAt } from "../../shared/document.ts";
import { formatNumber } from "../../shared/wording.ts";
import { CommandButton, CommandIcon } from "../commands/command-button.tsx";
import { useCore, useProject } from "../core/project.ts";
import { Note, SectionTitle } from "../parts/layout.tsx";
import { Submissions } from "../team/submissions.tsx";
import { CommandBar } from "./command-bar.tsx";
import { DraftCard } from "./draft-card.tsx";
import { useEditor, useFocus } from "./editor.ts";
import { LanguageNote } from "./language-note.tsx";
import { MentionList } from "./mention-list.tsx";
import { requestSuggestions } from "./queue.ts";
import classes from "./review.module.css";
import { listedMentions } from "./sentence-contents.ts";
import { SentenceText } from "./sentence-text.tsx";
import { TripletList } from "./triplet-list.tsx";

export function SentenceEditor(): ReactNode {
  const focus = useFocus();
  const isDrafting = useEditor((editor) => editor.draft !== undefined);
  const isBlind = useProject(({ assignment }) => assignment?.blind);
  // The next sentence reuses the rows of this one, which is quicker to paint, so the scrolling must be taken back.
  const sheet = useRef<HTMLDivElement>(null);
  const isScrolled = useRef(false);
  useDidUpdate(() => {
    if (isScrolled.current) sheet.current?.scrollTo(0, 0);
  }, [focus?.sentence.key]);
  if (!focus) return null;
  const { sentence, triplets, triplet, isWaiting } = focus;
  const mentions = listedMentions(sentence, triplets, isDrafting);
  return (
    <section className={classes.editor} aria-label="Sentence" aria-busy={isWaiting}>
      <Heading sentence={sentence} />
      <div
        ref={sheet}
        className={classes.sheet}
        onScroll={({ currentTarget }) => (isScrolled.current = currentTarget.scrollTop > 0)}
      >
        <SentenceText key={sentence.key} sentence={sentence} triplet={triplet} mentions={mentions} />
        {sentence.note && <p className={classes.note}>{sentence.note}</p>}
        <DraftCard />
        <SectionTitle>Triplets</SectionTitle>
        <TripletList sentence={sentence} triplets={triplets} focused={triplet} />
        {triplets.length === 0 && !isWaiting && (
          <Note>
            {sentence.reviewed
              ? "Reviewed as having none."
              : `${sentence.audit ? "Blind audit: no suggestions" : isBlind ? "None yet" : "None suggested"}. Press N to make one, or Enter to confirm that there is none.`}
          </Note>
        )}
        <SuggestionState isWaiting={isWaiting} />
        {!isBlind && !sentence.reviewed && <LanguageNote text={sentence.text} />}
        {sentence.submissions && <Submissions submissions={sentence.submissions} />}
        <MentionList sentence={sentence} mentions={mentions} />
      </div>
      <CommandBar />
    </section>
  );
}

function Heading({ sentence }: { readonly sentence: SentenceView }): ReactNode {
  const page = pageAt(sentence.header, sentence.start);
  return (
    <div className={classes.heading}>
      <h2>Sentence {formatNumber(sentence.position + 1)}</h2>
      <span className={classes.source}>
        {sentence.header.name}
        {page !== undefined && `, page ${page}`}
      </span>
      {sentence.reviewed && (
        <span className={classes.reviewed}>
          <IconCircleCheckFilled size={15} aria-hidden /> Reviewed
        </span>
      )}
      <FlagAndNote isFlagged={sentence.flagged ?? false} />
    </div>
  );
}

const FlagAndNote = memo(function FlagAndNote({ isFlagged }: { readonly isFlagged: boolean }): ReactNode {
  return (
    <>
      <CommandIcon command="flag" title={isFlagged ? "Remove the flag" : "Flag"}>
        {isFlagged ? <IconFlagFilled size={16} color="var(--bad)" /> : <IconFlag size={16} />}
      </CommandIcon>
      <CommandIcon command="note">
        <IconNote size={16} />
      </CommandIcon>
    </>
  );
});

function SuggestionState({ isWaiting }: { readonly isWaiting: boolean }): ReactNode {
  const suggestions = useCore((core) => core.suggestions);
  if (suggestions.state === "failed") {
    return (
      <Alert mt="xs" color="orange" icon={<IconAlertTriangle />}>
        <Text size="sm" fw={600}>
          No suggestions for now. You can go on annotating by hand.
        </Text>
        <Text size="sm" mb="xs" style={{ overflowWrap: "anywhere" }}>
          {suggestions.message}
        </Text>
        <Button size="xs" variant="default" onClick={requestSuggestions}>
          Try again
        </Button>
        <CommandButton command="show-models" ml="xs" />
      </Alert>
    );
  }
  if (!isWaiting) return null;
  const progress = suggestions.state === "working" ? suggestions : undefined;
  return (
    <output className={classes.waiting}>
      <Loader size="xs" aria-hidden />
      {progress?.stage ?? "Looking for triplets"}…
      {progress && <Progress flex={1} value={progress.fraction * 100} aria-label={progress.stage} />}
    </output>
  );
}
