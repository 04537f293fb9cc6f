import type { CSSProperties, ReactNode } from "react";
import classes from "./parts.module.css";

export interface Bar {
  readonly name: string;
  /** From 0 to 1. */
  readonly share: number;
  readonly figure: string;
}

export function Bars({ label, bars }: { readonly label: string; readonly bars: readonly Bar[] }): ReactNode {
  return (
    <ul className={classes.bars} aria-label={label}>
      {bars.map(({ name, share, figure }, index) => (
        <li key={index} style={{ "--share": `${100 * share}%` } as CSSProperties}>
          <bdi>{name}</bdi> <b>{figure}</b>
        </li>
      ))}
    </ul>
  );
}
