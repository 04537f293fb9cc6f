import { IconAlertTriangle } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import classes from "./finding.module.css";

interface FindingProps {
  readonly title: string;
  readonly detail: string;
  readonly warning?: string | false;
  /** Drawn, and so fetched, only once the finding is opened. */
  readonly children: ReactNode;
}

export function Finding({ title, detail, warning, children }: FindingProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className={classes.finding} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <small>
          {warning && (
            <em>
              <IconAlertTriangle size={13} aria-hidden /> {warning} ·{" "}
            </em>
          )}
          {detail}
        </small>
        <bdi>{title}</bdi>
      </summary>
      <div>{isOpen && children}</div>
    </details>
  );
}
