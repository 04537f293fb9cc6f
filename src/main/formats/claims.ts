// Spans as other tools state them: in one of several units, and sometimes with the text that they should cover.
import type { OffsetUnit } from "../../shared/formats.ts";
import type { Span } from "../../shared/span.ts";
import { offsetsOf } from "../text/offsets.ts";
import type { DocumentBuilder } from "./builder.ts";

export interface Claim {
  /** How messages refer to it. */
  readonly name: string;
  readonly spans: readonly Span[];
  /** What the spans should cover. */
  readonly text?: string | null;
}

type Unit = OffsetUnit | "line-ends-as-one" | "after-a-mark";

/** Gives the UTF-16 offset of an offset in a unit. It lies beyond the text, or is missing, if the offset does. */
export function converterFrom(unit: Unit, text: string): (offset: number) => number | undefined {
  if (unit === "utf-16") return (offset) => offset;
  if (unit === "code-points" || unit === "after-a-mark") {
    const offsets = offsetsOf(text);
    return (offset) => offsets.toCodeUnits(unit === "code-points" ? offset : offset - 1);
  }
  const pieces = unit === "graphemes" ? new Intl.Segmenter().segment(text) : text.matchAll(/\r\n|./gsu);
  const starts = [...Array.from<{ index: number }, number>(pieces, ({ index }) => index), text.length];
  return (offset) => starts[offset];
}

/** What writers count by mistake, where a format asks for code points. */
const MISCOUNTS = {
  "utf-16": "count UTF-16 units",
  "line-ends-as-one": "count CRLF as one character",
  "after-a-mark": "count the byte order mark",
} as const;

/** Tools collapse white space in the text that they repeat, or write a line break as `\n`. */
export function isSameText(one: string, other: string): boolean {
  const letters = (text: string): string => text.replaceAll(/\s|\\[nr]/g, "").normalize();
  return one === other || letters(one) === letters(other);
}

/**
 * The spans of each claim in UTF-16 units, or nothing for one that cannot be placed. Where the text of claims disagrees,
 * the unit that fits most of them is taken, and then the nearest place that has the text. Each repair is reported.
 */
export function placeClaims(
  builder: DocumentBuilder,
  claims: readonly Claim[],
  unit: OffsetUnit,
): (Span[] | undefined)[] {
  const inUnit = (tried: Unit): (Span[] | undefined)[] => {
    const convert = converterFrom(tried, builder.text);
    return claims.map((claim) => fitted(builder, claim, convert));
  };
  const stated = inUnit(unit);
  if (stated.every(Boolean)) return stated;

  const fits = (placed: readonly unknown[]): number => claims.filter(({ text }, index) => text && placed[index]).length;
  let best = { placed: stated, cause: "" };
  for (const [tried, cause] of Object.entries(MISCOUNTS)) {
    const placed = inUnit(tried as Unit);
    if (fits(placed) > fits(best.placed)) best = { placed, cause };
  }
  return claims.map((claim, index) => {
    const where = `${claim.name} at ${claim.spans.map((span) => span.join("-")).join(", ")}`;
    const placed = best.placed[index];
    if (placed) {
      if (placed.join() !== stated[index]?.join())
        builder.problems.push(`${where} is repaired: its offsets ${best.cause}.`);
      return placed;
    }
    const nearest = claim.text && claim.spans.length === 1 && nearestSpan(builder.text, claim.text, claim.spans[0]![0]);
    const quoted = JSON.stringify(claim.text);
    if (nearest) builder.problems.push(`${where} is repaired: it was moved to the nearest ${quoted}.`);
    else
      builder.problems.push(
        `${where} is left out: ${claim.text ? `${quoted} is not there` : "it covers no whole characters of the text"}.`,
      );
    return nearest ? [nearest] : undefined;
  });
}

function fitted(
  builder: DocumentBuilder,
  claim: Claim,
  convert: (offset: number) => number | undefined,
): Span[] | undefined {
  const spans = claim.spans.map(([start, end]): Span => [convert(start) ?? NaN, convert(end) ?? NaN]);
  if (
    !spans.every(
      ([start, end]) =>
        Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start < end && end <= builder.text.length,
    )
  )
    return undefined;
  const covered = spans.map((span) => builder.text.slice(...span)).join(" ");
  return covered.isWellFormed() && (!claim.text || isSameText(covered, claim.text)) ? spans : undefined;
}

function nearestSpan(text: string, wanted: string, near: number): Span | undefined {
  const starts = [text.lastIndexOf(wanted, near), text.indexOf(wanted, near)].filter((start) => start >= 0);
  const [start] = starts.sort((a, b) => Math.abs(a - near) - Math.abs(b - near));
  return start === undefined ? undefined : [start, start + wanted.length];
}
