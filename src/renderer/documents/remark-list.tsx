import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Remarks } from "../../shared/contract/documents.ts";
import { formatNumber } from "../../shared/wording.ts";
import classes from "./documents.module.css";

/** What a reader has to say: its notes, and what it left out or repaired. */
export function RemarkList({ remarks, isTall }: { readonly remarks: Remarks; readonly isTall?: boolean }): ReactNode {
  const { notes, problems, problemCount } = remarks;
  const unlisted = problemCount - problems.length;
  return (
    <>
      {notes.slice(0, 20).map((note) => (
        <Text key={note} size="sm" c="dimmed" className={classes.wrapped}>
          {note}
        </Text>
      ))}
      {problemCount > 0 && (
        <div>
          <Text size="sm" fw={600} mb={4}>
            Left out or repaired: {formatNumber(problemCount)}
          </Text>
          <section className={classes.box} data-lines data-tall={isTall} aria-label="Left out or repaired" tabIndex={0}>
            {[...problems, ...(unlisted > 0 ? [`And ${formatNumber(unlisted)} more.`] : [])].join("\n")}
          </section>
        </div>
      )}
    </>
  );
}
