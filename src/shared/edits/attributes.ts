import { TercetError } from "../error.ts";
import type { Attribute, Attributes, AttributeValue, Schema } from "../schema.ts";

/** Sets an attribute, or clears it if the value is null. */
export function withAttribute(
  attributes: Attributes | undefined,
  name: string,
  value: AttributeValue | null,
): Attributes | undefined {
  const entries = Object.entries(attributes ?? {}).filter(([key]) => key !== name);
  if (value !== null) entries.push([name, value]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Throws unless the schema allows this value here. */
export function checkAttribute(
  schema: Schema,
  target: "triplet" | "mention",
  { name, value }: { readonly name: string; readonly value: AttributeValue | null },
): void {
  if (value === null) return;
  const attribute = schema.attributes.find((defined) => defined.name === name);
  if (attribute?.target !== target && attribute?.target !== "both") {
    throw new TercetError("bad-input", `No attribute "${name}" is defined for ${target}s.`);
  }
  const expected = expectation(attribute, value);
  if (expected) throw new TercetError("bad-input", `"${name}" takes ${expected}, not "${value}".`);
}

/** What the attribute takes, if this value is not that. */
function expectation({ kind, choices = [] }: Attribute, value: AttributeValue): string | undefined {
  if (kind === "flag" && value !== true) return "only true";
  if (kind === "choice" && !choices.includes(String(value))) return `one of ${choices.join(", ")}`;
  if (kind === "date" && !isDate(String(value))) return "a date as YYYY, YYYY-MM or YYYY-MM-DD";
  return undefined;
}

function isDate(text: string): boolean {
  const time = Date.parse(text);
  // Date.parse turns 30 February into a day in March.
  return /^\d{4}(-\d\d){0,2}$/.test(text) && !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}
