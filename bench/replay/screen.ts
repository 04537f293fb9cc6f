// The review screen as far as a keyboard sees it: each method is what some keys do there, through the real edits.
import { listedMentions, listedTriplets, mentionAt } from "../../src/renderer/review/sentence-contents.ts";
import { moveBoundary, wordsOf } from "../../src/renderer/review/word-spans.ts";
import type { Candidate } from "../../src/shared/contract/review.ts";
import type { SentenceView, Update } from "../../src/shared/contract/views.ts";
import type { Action } from "../../src/shared/edits/action.ts";
import { type Label, rankLabels } from "../../src/shared/schema.ts";
import type { Span } from "../../src/shared/span.ts";
import type { Triplet } from "../../src/shared/triplet.ts";

export type End = "head" | "tail";

/** What the screen asks of the core for its sentence. */
export interface Core {
  apply(action: Action): Promise<Update>;
  /** Absent on a blank page. */
  readonly complete?: (fixed: { head: Span }) => Promise<Candidate[]>;
}

const HINT_KEYS = "asdfghjklqwertyuiopzxcvbnm";
const DIGITS = "1234567890";

export function times(count: number, key: string): string[] {
  return Array.from({ length: count }, () => key);
}

export class Screen {
  /** Every key pressed so far, under Playwright's names. A key with a modifier counts as one. */
  readonly keys: string[] = [];
  readonly labels: readonly Label[];
  /** The end whose boundaries the keys move. It stays from one sentence to the next. */
  part: End = "tail";
  #core!: Core;
  #view!: SentenceView;
  #focus: string | undefined;

  constructor(labels: readonly Label[]) {
    if (labels.length > DIGITS.length) throw new Error("The replay presses labels by their digits.");
    this.labels = labels;
  }

  show(view: SentenceView, core: Core): void {
    [this.#view, this.#core, this.#focus] = [view, core, undefined];
  }

  get core(): Core {
    return this.#core;
  }

  get triplets(): Triplet[] {
    return listedTriplets(this.#view, false);
  }

  get focused(): Triplet {
    return this.triplets.find(({ id }) => id === this.#focus) ?? this.triplets[0]!;
  }

  /** The places of a span's first and last word. */
  wordsUnder([start, end]: Span): [first: number, last: number] {
    const words = wordsOf(this.#view);
    return [words.findIndex((word) => word[1] > start), words.findLastIndex((word) => word[0] < end)];
  }

  /** The keys that lead from one triplet to another, by the shorter way round. */
  keysBetween(from: Triplet, to: Triplet): string[] {
    const ids = this.triplets.map(({ id }) => id);
    const down = (ids.indexOf(to.id) - ids.indexOf(from.id) + ids.length) % ids.length;
    return 2 * down <= ids.length ? times(down, "ArrowDown") : times(ids.length - down, "ArrowUp");
  }

  /** The spans that have a letter in a new triplet. */
  get lettered(): Span[] {
    return listedMentions(this.#view, this.triplets, true)
      .slice(0, HINT_KEYS.length)
      .map(({ spans }) => spans[0]!);
  }

  /** The fewest keys that take a span into a new triplet: its letter, or a selection that starts after `previous`. */
  keysToTake(span: Span, previous?: Span): string[] {
    const hint = HINT_KEYS[this.lettered.findIndex((other) => other.join() === span.join())];
    if (hint) return [hint];
    const [first, last] = this.wordsUnder(span);
    const at = previous ? Math.min(this.wordsUnder(previous)[1] + 1, wordsOf(this.#view).length - 1) : 0;
    const goTo = (word: number): string[] => times(Math.abs(word - at), word > at ? "ArrowRight" : "ArrowLeft");
    const selecting =
      at >= last
        ? [...goTo(last), ...times(last - first, "Shift+ArrowLeft")]
        : [...goTo(first), ...times(last - first, "Shift+ArrowRight")];
    return [...selecting, "Enter"];
  }

  press(...keys: string[]): void {
    this.keys.push(...keys);
  }

  focus(triplet: Triplet): void {
    this.press(...this.keysBetween(this.focused, triplet));
    this.#focus = triplet.id;
  }

  async edit(key: string, action: Action): Promise<void> {
    this.press(key);
    const { sentences, focus } = await this.#core.apply(action);
    this.#view = sentences[0] ?? this.#view;
    this.#focus = focus?.triplet ?? this.#focus;
  }

  /** A label's digit also swaps head and tail if its types fit only that way round. */
  #labelKey(label: string, head: Span[], tail: Span[]): { key: string; swap: boolean } {
    const [headType, tailType] = [head, tail].map((spans) => mentionAt(this.#view, spans)?.type);
    const { fit } = rankLabels(this.labels, headType, tailType).find((ranked) => ranked.label.name === label)!;
    return { key: DIGITS[this.labels.findIndex(({ name }) => name === label)]!, swap: fit === "swapped" };
  }

  /** Ends a new triplet with its label's digit. */
  addLabelled(first: Span, second: Span, label: string): Promise<void> {
    const { key, swap } = this.#labelKey(label, [first], [second]);
    const [head, tail] = swap ? [second, first] : [first, second];
    return this.edit(key, { kind: "add", head: [head], relation: null, tail: [tail], label });
  }

  relabel(label: string): Promise<void> {
    const { id, head, tail } = this.focused;
    const { key, swap } = this.#labelKey(label, head.spans, tail.spans);
    return this.edit(key, { kind: "relabel", triplet: id, label, swap });
  }

  swap(): Promise<void> {
    return this.edit("s", { kind: "swap", triplet: this.focused.id });
  }

  nudge(part: End, edge: "start" | "end", step: 1 | -1): Promise<void> {
    if (part !== this.part) this.press(part[0]!);
    this.part = part;
    const spans = moveBoundary(wordsOf(this.#view), this.focused[part].spans, edge, step);
    const key = `${edge === "start" ? "Alt" : "Shift"}+Arrow${step > 0 ? "Right" : "Left"}`;
    return this.edit(key, { kind: "revise", triplet: this.focused.id, [part]: spans });
  }

  /** The triplet that has the focus after a verdict on this one, given those that are still open. */
  nextOpen(triplet: Triplet, isOpen: (other: Triplet) => boolean): Triplet {
    const index = this.triplets.findIndex(({ id }) => id === triplet.id);
    return [...this.triplets.slice(index + 1), ...this.triplets.slice(0, index)].find(isOpen) ?? triplet;
  }

  async decide(kind: "accept" | "reject"): Promise<void> {
    const triplet = this.focused;
    const next = this.nextOpen(triplet, ({ status }) => status === "suggested");
    await this.edit(kind === "accept" ? "a" : "x", { kind, triplet: triplet.id });
    this.#focus = next.id;
  }

  finish(verdict: "accept" | "reject"): Promise<void> {
    const open = this.triplets.filter(({ status }) => status === "suggested").map(({ id }) => id);
    return this.edit(verdict === "accept" ? "Enter" : "Shift+Enter", {
      kind: "review",
      accept: [],
      reject: [],
      [verdict]: open,
    });
  }
}
