import { memo, type ReactNode } from "react";
import { extractorInUse } from "../../shared/extractor-in-use.ts";
import { type ChoiceProps, CommandChoice } from "../commands/command-button.tsx";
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

function Choice(props: ChoiceProps): ReactNode {
  return (
    <>
      <span aria-hidden>{props.title}</span>
      <CommandChoice {...props} />
    </>
  );
}
