import type { CSSProperties, ReactNode } from "react";
import classes from "./marked-text.module.css";
import { type Marks, type Segment, segmentsOf } from "./segments.ts";
import type { Passage } from "./word-spans.ts";

/** Pixels from one lane of underlines to the next. */
const LANE_PITCH = 4;

function underlineStyle({ underlines }: Segment): CSSProperties | undefined {
  if (underlines.length === 0) return undefined;
  const depth = (1 + Math.max(...underlines.map(({ lane }) => lane))) * LANE_PITCH;
  const ink = (colour = "var(--underline)"): string => `linear-gradient(${colour}, ${colour})`;
  return {
    paddingBottom: depth + 2,
    backgroundImage: underlines.map(({ colour }) => ink(colour)).join(),
    backgroundPosition: underlines.map(({ lane }) => `left 0 bottom ${depth - (lane + 1) * LANE_PITCH}px`).join(),
  };
}

interface MarkedTextProps extends Marks {
  readonly passage: Passage;
}

/** Text with a triplet's parts, the selection and mentions marked. Each run of it says where it starts. */
export function MarkedText({ passage, ...marks }: MarkedTextProps): ReactNode {
  return segmentsOf(passage, marks).map((segment, index, segments) => (
    <span key={segment.start} className={classes.segment} style={underlineStyle(segment)}>
      <span
        data-start={segment.start}
        data-part={segment.part}
        data-continues={(segment.part && segment.part === segments[index - 1]?.part) || undefined}
        data-goes-on={(segment.part && segment.part === segments[index + 1]?.part) || undefined}
        data-caption={segment.begins.join(" + ") || undefined}
        data-selected={segment.isSelected || undefined}
      >
        {segment.text}
      </span>
    </span>
  ));
}
