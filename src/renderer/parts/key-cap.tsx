import type { ReactNode } from "react";
import { printChord } from "../commands/keys.ts";
import classes from "./parts.module.css";

interface KeyCapProps {
  readonly chord: string | undefined;
  /** Screen readers skip a key beside a button's name, unless this is set. */
  readonly announced?: boolean;
}

export function KeyCap({ chord, announced }: KeyCapProps): ReactNode {
  if (chord === undefined) return null;
  return (
    <kbd className={classes.keyCap} aria-hidden={!announced}>
      {printChord(chord)}
    </kbd>
  );
}
