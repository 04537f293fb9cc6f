import { IconCheck, IconCircleDashed, IconFilter, IconSparkles, IconX } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { Role } from "../../shared/extraction.ts";
import type { Phrase } from "../../shared/phrase.ts";
import type { Attributes } from "../../shared/schema.ts";
import type { Triplet, TripletPhrases } from "../../shared/triplet.ts";
import { useProject } from "../core/project.ts";
import { colourOf } from "./colours.ts";
import classes from "./parts.module.css";

export function PartChip({ part, phrase }: { readonly part: Role; readonly phrase: Phrase }): ReactNode {
  const isImplied = phrase.spans.length === 0;
  return (
    <bdi className={classes.part} data-part={part} data-implied={isImplied || undefined}>
      {isImplied ? `(${phrase.text || "no tail"})` : phrase.text}
    </bdi>
  );
}

/** A label or an entity type, with its colour. */
export function NameTag({ list, name }: { readonly list: "labels" | "types"; readonly name: string }): ReactNode {
  const colour = useProject(({ schema }) => colourOf(schema, list, name));
  return (
    <span className={classes.tag}>
      <i style={{ backgroundColor: colour }} />
      {name}
    </span>
  );
}

export function AttributeTags({ attributes = {} }: { readonly attributes?: Attributes }): ReactNode {
  return Object.entries(attributes).map(([name, value]) => (
    <span key={name} className={classes.tag}>
      {value === true ? name : `${name}: ${value}`}
    </span>
  ));
}

type LineTriplet = TripletPhrases & Partial<Pick<Triplet, "label" | "attributes" | "status">>;

/** Head, relation and tail in reading order, with the label and attributes. */
export function TripletLine({ triplet }: { readonly triplet: LineTriplet }): ReactNode {
  const { head, relation, tail, label, attributes, status } = triplet;
  return (
    <span className={classes.line} data-status={status}>
      <PartChip part="head" phrase={head} /> {relation && <PartChip part="relation" phrase={relation} />}{" "}
      {label !== undefined && <NameTag list="labels" name={label} />} <PartChip part="tail" phrase={tail} />{" "}
      <AttributeTags attributes={attributes} />
    </span>
  );
}

/** The same as plain text. */
export function tripletText({ head, relation, tail, label }: LineTriplet): string {
  return [head.text, relation?.text ?? label, tail.text].filter(Boolean).join(" · ");
}

const STATUS_ICONS = {
  suggested: IconSparkles,
  accepted: IconCheck,
  rejected: IconX,
  saving: IconCircleDashed,
  open: IconSparkles,
  kept: IconCheck,
  dropped: IconX,
  filtered: IconFilter,
  approved: IconCheck,
};
export type MarkedStatus = keyof typeof STATUS_ICONS;

export function StatusMark({ status }: { readonly status: MarkedStatus }): ReactNode {
  const Icon = STATUS_ICONS[status];
  return (
    <span className={classes.status} data-status={status}>
      <Icon size={14} stroke={2.2} aria-hidden />
      {status}
    </span>
  );
}
