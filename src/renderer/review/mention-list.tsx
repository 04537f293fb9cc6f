import { IconLink } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { SentenceView } from "../../shared/contract/views.ts";
import { spansKey } from "../../shared/phrase.ts";
import { perform } from "../commands/run.ts";
import { KeyCap } from "../parts/key-cap.tsx";
import { SectionTitle } from "../parts/layout.tsx";
import { AttributeTags, NameTag } from "../parts/triplet-line.tsx";
import { HINT_KEYS, takeMention, wantedPart } from "./draft-commands.ts";
import { useEditor } from "./editor.ts";
import { selectSpans } from "./mention-commands.ts";
import classes from "./review.module.css";
import type { ListedMention } from "./sentence-contents.ts";
import { selectedSpans } from "./word-spans.ts";

interface MentionListProps {
  readonly sentence: SentenceView;
  readonly mentions: readonly ListedMention[];
}

export function MentionList({ sentence, mentions }: MentionListProps): ReactNode {
  const draft = useEditor((editor) => editor.draft);
  const selection = useEditor((editor) => editor.selection);
  if (mentions.length === 0) return null;
  const isHinting = draft !== undefined && wantedPart(draft) !== "relation";
  const selected = selection && spansKey(selectedSpans(selection));
  return (
    <section aria-label="Mentions">
      <SectionTitle>Mentions</SectionTitle>
      <div className={classes.mentions}>
        {mentions.map((mention, index) => {
          const { text, spans, stored, term } = mention;
          const type = stored?.type ?? term?.type;
          const entity = sentence.entities.find(({ id }) => id === stored?.entity);
          const isSuggested = stored ? stored.status === "suggested" : term !== undefined;
          return (
            <button
              key={index}
              type="button"
              tabIndex={-1}
              aria-pressed={spansKey(spans) === selected}
              data-suggested={isSuggested || undefined}
              onClick={() => perform(() => (isHinting ? takeMention(mention) : selectSpans(spans)))}
            >
              {isHinting && <KeyCap chord={HINT_KEYS[index]} announced />}
              <bdi>{text}</bdi>
              {type !== undefined && <NameTag list="types" name={type} />}
              <AttributeTags attributes={stored?.attributes} />
              {entity && (
                <small>
                  <IconLink size={12} aria-label="Entity" /> {entity.name !== text && entity.name}
                </small>
              )}
              {isSuggested && <small>suggested</small>}
            </button>
          );
        })}
      </div>
    </section>
  );
}
