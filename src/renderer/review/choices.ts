import { type Attribute, type Attributes, type AttributeValue, rankLabels } from "../../shared/schema.ts";
import { hotkeyChord } from "../commands/hotkeys.ts";
import { currentSchema } from "../core/project.ts";
import { choose } from "../parts/chooser.tsx";
import { ask } from "../parts/dialog.tsx";

export const FIT_NOTES = { fits: undefined, swapped: "swaps head and tail", unfit: "other types" } as const;

interface LabelQuestion {
  readonly headType?: string;
  readonly tailType?: string;
  /** `swap`: the label's types fit only the other way round. */
  readonly onLabel: (label: string, swap: boolean) => unknown;
  /** If given, "No label" is offered. */
  readonly onNoLabel?: () => unknown;
}

/** Asks for a label, those that fit the types first. */
export function chooseLabel({ headType, tailType, onLabel, onNoLabel }: LabelQuestion): void {
  const schema = currentSchema();
  const labels = rankLabels(schema.labels, headType, tailType).map(({ label, fit }) => ({
    name: label.name,
    detail: FIT_NOTES[fit] ?? label.template,
    chord: hotkeyChord(schema, "labels", label.name),
    onChoose: () => onLabel(label.name, fit === "swapped"),
  }));
  choose({
    title: "Label",
    choices: onNoLabel ? [...labels, { name: "No label", onChoose: onNoLabel }] : labels,
    create: { noun: "label", onCreate: (name) => onLabel(name, false) },
  });
}

export function needsSwap(name: string, headType?: string, tailType?: string): boolean {
  return rankLabels(currentSchema().labels, headType, tailType).some(
    ({ label, fit }) => label.name === name && fit === "swapped",
  );
}

/** A triplet or a mention, as far as its attributes go. */
export interface AttributeHolder {
  readonly target: "triplet" | "mention";
  readonly values: Attributes | undefined;
  readonly set: (name: string, value: AttributeValue | null) => Promise<void>;
}

/** Toggles a flag at once, and asks for any other kind of value. */
export async function setAttribute({ name, kind, choices = [] }: Attribute, holder: AttributeHolder): Promise<void> {
  const value = valueOf(holder, name);
  if (kind === "flag") return holder.set(name, value ? null : true);
  if (kind === "choice") {
    const options = choices.map((choice) => ({ name: choice, onChoose: () => holder.set(name, choice) }));
    return choose({ title: name, choices: [...options, { name: "Not set", onChoose: () => holder.set(name, null) }] });
  }
  ask({
    title: name,
    label: kind === "date" ? "Date, as YYYY, YYYY-MM or YYYY-MM-DD" : "Value",
    description: "Leave it empty to clear it.",
    initial: value?.toString(),
    allowEmpty: true,
    onAnswer: (text) => holder.set(name, text.trim() || null),
  });
}

export function chooseAttribute(holder: AttributeHolder): void {
  const schema = currentSchema();
  const attributes = schema.attributes.filter(({ target }) => target === "both" || target === holder.target);
  choose({
    title: `Attribute of the ${holder.target}`,
    empty: "Define attributes, such as “negated” or a date, on the Labels screen.",
    choices: attributes.map((attribute) => ({
      name: attribute.name,
      detail: valueOf(holder, attribute.name)?.toString(),
      chord: hotkeyChord(schema, "attributes", attribute.name),
      onChoose: () => setAttribute(attribute, holder),
    })),
  });
}

function valueOf({ values = {} }: AttributeHolder, name: string): AttributeValue | undefined {
  return Object.hasOwn(values, name) ? values[name] : undefined;
}
