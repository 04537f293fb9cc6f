import { SegmentedControl } from "@mantine/core";
import { memo, type ReactNode } from "react";
import type { CommandId } from "../../shared/commands.ts";
import { extractorInUse } from "../../shared/extractor-in-use.ts";
import { runCommand } from "../commands/run.ts";
import { useProject } from "../core/project.ts";
import classes from "./queue-controls.module.css";
import { useQueue } from "./queue.ts";

/** What is suggested, and in which order the sentences come. */
export const QueueControls = memo(function QueueControls(): ReactNode {
  const kind = useProject((summary) => extractorInUse(summary).kind);
  const order = useQueue((queue) => queue.order);
  return (
    <div className={classes.controls}>
      <Choice
        title="Suggest"
        value={`suggest-${kind}`}
        labels={{ "suggest-open": "Open", "suggest-labelled": "Labelled" }}
      />
      <Choice
        title="Order"
        value={`${order}-order`}
        labels={{ "document-order": "Document", "learning-order": "Learning" }}
      />
    </div>
  );
});

interface ChoiceProps {
  readonly title: string;
  readonly value: CommandId;
  readonly labels: Partial<Record<CommandId, string>>;
}

function Choice({ title, value, labels }: ChoiceProps): ReactNode {
  return (
    <>
      <span aria-hidden>{title}</span>
      <SegmentedControl
        size="xs"
        aria-label={title}
        transitionDuration={0}
        value={value}
        data={Object.entries(labels).map(([command, label]) => ({ value: command, label }))}
        onChange={(command) => runCommand(command as CommandId)}
        // After a click the keys belong to the sentence again.
        onMouseUp={() => setTimeout(() => (document.activeElement as HTMLElement | null)?.blur())}
      />
    </>
  );
}
