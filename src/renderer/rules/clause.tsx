import type { ReactNode } from "react";
import { partsOf } from "../../shared/rule-clause.ts";
import classes from "./rules.module.css";

const COLOURS = { X: "head", Y: "tail", Z: "relation" } as const;

/** A side of a rule, with its variables in colour. */
export function Clause({ text }: { readonly text: string }): ReactNode {
  return partsOf(text).map((part, index) =>
    typeof part === "string" ? (
      part
    ) : (
      <b key={index} className={classes.variable} data-part={COLOURS[part.variable]}>
        {part.variable}
      </b>
    ),
  );
}
