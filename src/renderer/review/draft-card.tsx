import { Button, Group } from "@mantine/core";
import type { ReactNode } from "react";
import { rankLabels } from "../../shared/schema.ts";
import { hotkeyChord } from "../commands/hotkeys.ts";
import { perform } from "../commands/run.ts";
import { useProject } from "../core/project.ts";
import { KeyCap } from "../parts/key-cap.tsx";
import { PartChip } from "../parts/triplet-line.tsx";
import { FIT_NOTES } from "./choices.ts";
import { labelDraft, wantedPart } from "./draft-commands.ts";
import { useEditor } from "./editor.ts";
import classes from "./review.module.css";

const PROMPTS = {
  head: "Choose the head: press a mention's letter, or select words.",
  tail: "Choose the tail: press a mention's letter, or select words.",
  relation: "Choose the relation: select its words, or give it a label.",
};

const LABELS_SHOWN = 8;

/** The triplet in the making, and what it needs next. */
export function DraftCard(): ReactNode {
  const draft = useEditor((editor) => editor.draft);
  const schema = useProject((summary) => summary.schema);
  if (!draft) return null;
  const { head, tail } = draft;
  const labels = tail ? rankLabels(schema.labels, head?.type, tail.type).slice(0, LABELS_SHOWN) : [];
  return (
    <section className={classes.draft} aria-label="New triplet">
      <output>{PROMPTS[wantedPart(draft)]}</output>
      {head && (
        <div>
          <PartChip part="head" phrase={head} /> … {tail && <PartChip part="tail" phrase={tail} />}
        </div>
      )}
      {labels.length > 0 && (
        <Group gap={6}>
          {labels.map(({ label: { name }, fit }) => (
            <Button
              key={name}
              size="xs"
              variant="default"
              rightSection={<KeyCap chord={hotkeyChord(schema, "labels", name)} />}
              onClick={() => perform(() => labelDraft(name))}
            >
              {fit === "fits" ? name : `${name} (${FIT_NOTES[fit]})`}
            </Button>
          ))}
        </Group>
      )}
    </section>
  );
}
