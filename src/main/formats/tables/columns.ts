import { fold } from "../../../shared/fold.ts";

/** The columns that mean something, each with the names that it goes by, the best first. */
const ROLES = {
  text: ["text", "sentence", "content", "body", "abstract", "passage"],
  document: ["document", "documentname", "documentid", "docid"],
  id: ["id"],
  head: ["head", "subject"],
  relation: ["relation", "predicate"],
  tail: ["tail", "object"],
  label: ["label"],
  headType: ["headtype", "subjecttype"],
  tailType: ["tailtype", "objecttype"],
  headStart: ["headstart"],
  headEnd: ["headend"],
  tailStart: ["tailstart"],
  tailEnd: ["tailend"],
  status: ["status"],
  origin: ["origin"],
  confidence: ["confidence"],
  reviewed: ["reviewed"],
} as const;

export type Role = keyof typeof ROLES;
export type Columns = Partial<Record<Role, string>>;

/** A column's name without regard to letter case, spaces and underscores. */
export function columnKey(name: string): string {
  return fold(name).replaceAll(/[\s_-]/g, "");
}

export function columnsAmong(names: readonly string[]): Columns {
  const byKey = new Map(names.toReversed().map((name) => [columnKey(name), name]));
  const found = Object.entries(ROLES).map(([role, aliases]) => [
    role,
    aliases.map((alias) => byKey.get(alias)).find(Boolean),
  ]);
  return Object.fromEntries(found.filter(([, name]) => name));
}

export function holdTriplets({ head, relation, label, tail }: Columns): boolean {
  return Boolean(head && tail && (relation ?? label));
}

/** Starts the name of a column that holds an attribute of the triplet. */
export const ATTRIBUTE_PREFIX = "attribute:";

/** What makes a spreadsheet run a cell, with the apostrophes that prevent it. */
const FORMULA = /^'*[\s\p{Cc}]*[=+\-@＝＋－＠]|^'*[\t\r]/u;

export function asText(cell: string): string {
  return FORMULA.test(cell) ? `'${cell}` : cell;
}

/** The inverse of `asText`. */
export function withoutGuard(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

export function cellText(cell: unknown): string {
  return typeof cell === "string" ? cell : (JSON.stringify(cell) ?? "");
}
