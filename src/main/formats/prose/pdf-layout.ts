// From the lines that a PDF prints to running text.
import { addTo } from "../writing.ts";

export interface PrintedLine {
  readonly text: string;
  /** Of its baseline, from the bottom of the page, in points. */
  readonly y: number;
  /** Of its font, in points. */
  readonly size: number;
}

type Page = readonly PrintedLine[];

/** How many lines at the top and at the bottom of a page can be running ones. */
const EDGE_LINES = 2;

/** Odd and even pages may each have a header of their own. */
const RUNNING_SHARE = 0.4;

/** A paragraph ends where the step to the next line is this many times the usual one. */
const PARAGRAPH_STEP = 1.3;

/** The usual step is taken as at most this many font sizes: a little over double spacing. */
const WIDEST_STEP = 2.5;

const PAGE_NUMBER = /^[-–— ]*(?:(?:page|p\.) ?)?\d{1,4}(?: ?(?:of|\/) ?\d{1,4})?[-–— ]*$/i;
const ENDS_SENTENCE = /[.!?。！？]["'”’)\]]*$/u;

/** The commonest step from one line to the next, in font sizes. */
function usualStep(pages: readonly Page[]): number {
  const counts = new Map<string, number>();
  for (const lines of pages) {
    for (const [index, { y, size }] of lines.entries()) {
      const step = (y - (lines[index + 1]?.y ?? y)) / size;
      if (step > 0.5 && step <= WIDEST_STEP) addTo(counts, step.toFixed(1));
    }
  }
  return Number([...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 1.2);
}

function differInSize(one: PrintedLine, other: PrintedLine): boolean {
  return Math.abs(one.size - other.size) > 0.1 * one.size;
}

/** The top and bottom lines of a page that stand apart from its body. */
function edgesOf(lines: Page, step: number): PrintedLine[] {
  const downwards = lines.toSorted((a, b) => b.y - a.y);
  return [downwards, downwards.toReversed()].flatMap((inwards) => {
    const count = inwards.slice(0, EDGE_LINES).findLastIndex((line, index) => {
      const next = inwards[index + 1];
      return !next || differInSize(line, next) || Math.abs(line.y - next.y) > PARAGRAPH_STEP * step * line.size;
    });
    return inwards.slice(0, count + 1);
  });
}

/** Leaves out page numbers, and the lines that come back at the same edge of many pages. `running` has one of each. */
export function withoutRunningLines(pages: readonly Page[]): { pages: Page[]; running: string[] } {
  const step = usualStep(pages);
  const edges = pages.map((lines) => new Set(edgesOf(lines, step)));
  // A header may hold the page's number, but sentences that differ in a number are different sentences.
  const keyOf = ({ text, y }: PrintedLine): string =>
    `${Math.round(y / 10)} ${ENDS_SENTENCE.test(text) ? text : text.replaceAll(/\d+/g, "0")}`;
  const repeats = Map.groupBy(
    edges.flatMap((lines) => [...lines]),
    keyOf,
  );
  const least = Math.max(2, RUNNING_SHARE * pages.filter((lines) => lines.length > 0).length);
  const running = [...repeats.values()].filter((lines) => lines.length >= least);
  const dropped = new Set(running.flat());
  const kept = pages.map((lines, index) =>
    lines.filter((line) => !dropped.has(line) && !(edges[index]!.has(line) && PAGE_NUMBER.test(line.text))),
  );
  // Pages that all say the same have no body to tell a header from.
  if (kept.every((lines) => lines.length === 0)) return { pages: [...pages], running: [] };
  return { pages: kept, running: running.map(([line]) => line!.text) };
}

/** Joins lines into paragraphs, across columns and pages. A word that a line's end has cut is made whole. */
export function joinPages(pages: readonly Page[]): { text: string; pageStarts: number[] } {
  const step = usualStep(pages);
  const compounds = new Set(
    pages.flat().flatMap(({ text }) => text.toLowerCase().match(/(?<!\p{L})\p{L}+-\p{L}+/gu) ?? []),
  );
  const pieces: string[] = [];
  const pageStarts: number[] = [];
  let length = 0;
  let previous: PrintedLine | undefined;

  /** The end of the line before, as it is to be followed by this one. */
  function ending(before: PrintedLine, line: PrintedLine, isNewPage: boolean): string {
    const { text } = before;
    const cut = /[-\u00AD\u2010]$/.test(text) && /(?<!\p{L})\p{L}+(?=.$)/u.exec(text)?.[0];
    const rest = /^\p{Ll}+/u.exec(line.text)?.[0];
    if (cut) return rest && !compounds.has(`${cut}-${rest}`.toLowerCase()) ? text.slice(0, -1) : text;
    const drop = before.y - line.y;
    const isApart = isNewPage || drop < 0 ? ENDS_SENTENCE.test(text) : drop > PARAGRAPH_STEP * step * line.size;
    if (isApart || differInSize(before, line)) return `${text}\n\n`;
    return /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}，。]$/u.test(text) ? text : `${text} `;
  }

  for (const [page, lines] of pages.entries()) {
    for (const [index, line] of lines.entries()) {
      if (previous) length += pieces[pieces.push(ending(previous, line, index === 0)) - 1]!.length;
      while (pageStarts.length <= page) pageStarts.push(length);
      previous = line;
    }
  }
  return { text: pieces.join("") + (previous?.text ?? ""), pageStarts };
}
