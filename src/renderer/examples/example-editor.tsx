import { Group, Text } from "@mantine/core";
import { IconAlertTriangle, IconCircleCheck } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { hasPassed, type StoredExample } from "../../shared/curation.ts";
import { FAULTS } from "../../shared/example.ts";
import { formatShare } from "../../shared/wording.ts";
import { CommandButtons } from "../commands/command-button.tsx";
import { ButtonBar } from "../parts/layout.tsx";
import { NameTag } from "../parts/triplet-line.tsx";
import { useEditor } from "../review/editor.ts";
import { SentenceText } from "../review/sentence-text.tsx";
import { KIND_TITLES } from "./commands.tsx";
import classes from "./examples.module.css";
import { viewOfExample } from "./examples.ts";

export function reasonsOf({ faults, rival }: StoredExample): string {
  return faults.map((fault) => (fault === "rival" && rival ? `${FAULTS.rival}: ${rival}` : FAULTS[fault])).join(". ");
}

export function ExampleEditor({ example }: { readonly example: StoredExample }): ReactNode {
  const isSelecting = useEditor(({ selection }) => selection !== undefined);
  const view = viewOfExample(example);
  const isPassed = hasPassed(example);
  const Icon = isPassed ? IconCircleCheck : IconAlertTriangle;
  return (
    <>
      <section className={classes.editor} aria-label="Example">
        <SentenceText key={example.id} sentence={view} triplet={view.triplets[0]} mentions={[]} />
        <Group gap="xs">
          <NameTag list="labels" name={example.label} />
          <Text size="sm">
            {KIND_TITLES[example.kind]} · score {formatShare(example.score)}
          </Text>
          <span className={classes.checks} data-passed={isPassed}>
            <Icon size={15} aria-hidden /> {example.altered && `Before it was ${example.altered}: `}
            {isPassed ? "Passed every check" : reasonsOf(example)}
          </span>
        </Group>
      </section>
      <ButtonBar>
        <CommandButtons
          names={
            isSelecting
              ? { "set-head": "Head", "set-tail": "Tail", cancel: "Cancel" }
              : {
                  "keep-example": isPassed ? "Keep" : "Rescue",
                  "drop-example": "Drop",
                  swap: "Swap",
                  relabel: "Label",
                  "select-words": "Select",
                  "reword-example": "Text",
                  "more-like-this": "More like this",
                }
          }
        />
      </ButtonBar>
    </>
  );
}
