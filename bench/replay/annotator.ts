// An annotator who knows a sentence's gold triplets, and decides only by what the screen shows.
import type { Statement } from "../../src/shared/edits/suggest.ts";
import { TercetError } from "../../src/shared/error.ts";
import type { LabelledSpans } from "../../src/shared/labelled.ts";
import { overlap } from "../../src/shared/phrase.ts";
import type { Span } from "../../src/shared/span.ts";
import type { Triplet } from "../../src/shared/triplet.ts";
import { type End, type Screen, times } from "./screen.ts";

/** Asking the model costs two keys if it has no answer, so it is tried only where more than this many are at stake. */
const WORTH_ASKING = 6;

/** A bound on a repair's steps, in case the edits do not do what the annotator expects. */
const MAX_STEPS = 100;

const reversed = ({ head, tail, label }: LabelledSpans): LabelledSpans => ({ head: tail, tail: head, label });

function cheapest<Option extends { readonly cost: number }>(options: readonly Option[]): Option | undefined {
  return options.toSorted((a, b) => a.cost - b.cost)[0];
}

function isSymmetric(screen: Screen, { label }: LabelledSpans): boolean {
  return screen.labels.some(({ name, symmetric }) => symmetric && name === label);
}

function states(screen: Screen, { head, tail, label }: Statement, gold: LabelledSpans): boolean {
  const has = (wanted: LabelledSpans): boolean =>
    head.spans.join() === wanted.head.join() && tail.spans.join() === wanted.tail.join();
  return label === gold.label && (has(gold) || (isSymmetric(screen, gold) && has(reversed(gold))));
}

/** The one-word moves that turn a triplet's ends into the wanted ones. An end grows before it shrinks. */
function nudgesTo(screen: Screen, triplet: Triplet, wanted: LabelledSpans): Parameters<Screen["nudge"]>[] {
  const parts: End[] = screen.part === "head" ? ["head", "tail"] : ["tail", "head"];
  return parts.flatMap((part) => {
    const [from, to] = [screen.wordsUnder(triplet[part].spans[0]!), screen.wordsUnder(wanted[part])];
    const moves = (edge: "start" | "end", words: number): Parameters<Screen["nudge"]>[] =>
      Array.from({ length: Math.abs(words) }, () => [part, edge, words > 0 ? 1 : -1]);
    const [start, end] = [moves("start", to[0] - from[0]), moves("end", to[1] - from[1])];
    return to[0] < from[0] ? [...start, ...end] : [...end, ...start];
  });
}

/** The cheaper way to turn a triplet into a gold one: with its ends as they are, or the other way round. */
function repairOf(screen: Screen, triplet: Triplet, gold: LabelledSpans): { cost: number; ends: LabelledSpans } {
  return cheapest(
    [gold, reversed(gold)].map((ends) => {
      const nudges = nudgesTo(screen, triplet, ends);
      const switches = new Set(nudges.map(([part]) => part).filter((part) => part !== screen.part)).size;
      const swaps = Number(ends !== gold && !isSymmetric(screen, gold));
      return { ends, cost: nudges.length + switches + swaps + Number(triplet.label !== gold.label) };
    }),
  )!;
}

/** Makes the focused triplet a gold one. */
async function repair(screen: Screen, gold: LabelledSpans): Promise<void> {
  for (let steps = 0; !states(screen, screen.focused, gold); steps++) {
    if (steps > MAX_STEPS) throw new Error(`Cannot reach ${JSON.stringify(gold)}.`);
    const [nudge] = nudgesTo(screen, screen.focused, repairOf(screen, screen.focused, gold).ends);
    if (nudge) await screen.nudge(...nudge);
    else if (screen.focused.label === gold.label) await screen.swap();
    else await screen.relabel(gold.label);
  }
}

interface Creation {
  readonly cost: number;
  /** The spans to take, in this order. Nudges and a swap make up for what differs from the gold. */
  readonly first: Span;
  readonly second: Span;
}

/** The cheapest way to make a triplet by hand: either end first, and from a letter whose mention only overlaps an end. */
function creationOf(screen: Screen, gold: LabelledSpans, isExact: boolean): Creation {
  const startsFor = (end: Span): { span: Span; nudges: number }[] =>
    [end, ...(isExact ? [] : screen.lettered.filter((span) => overlap([span], [end]) > 0))].map((span) => {
      const [from, to] = [screen.wordsUnder(span), screen.wordsUnder(end)];
      const moves = Math.abs(from[0] - to[0]) + Math.abs(from[1] - to[1]);
      return { span, nudges: moves > 0 ? moves + 1 : 0 };
    });
  const options = [gold, reversed(gold)].flatMap((ends) =>
    startsFor(ends.head).flatMap((first) =>
      startsFor(ends.tail).flatMap((second) => {
        const nudges = first.nudges + second.nudges;
        const pair = { head: first.span, tail: second.span, label: gold.label };
        const isTaken = screen.triplets.some(
          (each) => states(screen, each, pair) || states(screen, each, reversed(pair)),
        );
        if (nudges > 0 && (isTaken || overlap([first.span], [second.span]) > 0)) return [];
        const keys = ["n", ...screen.keysToTake(first.span), ...screen.keysToTake(second.span, first.span), "label"];
        const swaps = Number(ends !== gold && !isSymmetric(screen, gold));
        return { first: first.span, second: second.span, cost: keys.length + nudges + swaps };
      }),
    ),
  );
  return cheapest(options)!;
}

/** Has the model complete a head, and takes the gold triplet if it is listed nearer than `stake` keys. */
async function tryCompletions(screen: Screen, gold: LabelledSpans, stake: number): Promise<boolean> {
  if (!screen.core.complete || stake <= WORTH_ASKING) return false;
  screen.press("Space");
  const place = (await screen.core.complete({ head: gold.head })).findIndex((candidate) =>
    states(screen, candidate, gold),
  );
  if (place < 0 || place >= stake) {
    screen.press("Escape");
    return false;
  }
  screen.press(...times(place, "ArrowDown"));
  await screen.edit("Enter", { kind: "add", head: [gold.head], relation: null, tail: [gold.tail], label: gold.label });
  return true;
}

async function create(screen: Screen, gold: LabelledSpans, { first, second }: Creation): Promise<void> {
  screen.press("n", ...screen.keysToTake(first));
  const keys = screen.keysToTake(second, first);
  const headFirst = [gold, ...(isSymmetric(screen, gold) ? [reversed(gold)] : [])].find(
    ({ head }) => head.join() === first.join(),
  );
  if (headFirst && (await tryCompletions(screen, headFirst, keys.length + 1))) return;
  screen.press(...keys);
  await screen.addLabelled(first, second, gold.label);
}

/** The keys that give each of some triplets a verdict, going to the nearest each time. */
function tourOf(screen: Screen, triplets: readonly Triplet[]): { cost: number; stops: Triplet[] } {
  const stops: Triplet[] = [];
  const isDone = ({ id }: Triplet): boolean => stops.some((stop) => stop.id === id);
  let [at, cost] = [screen.focused, 0];
  while (stops.length < triplets.length) {
    const ways = triplets
      .filter((each) => !isDone(each))
      .map((to) => ({ to, cost: screen.keysBetween(at, to).length }));
    const next = cheapest(ways)!;
    stops.push(next.to);
    cost += next.cost + 1;
    at = screen.nextOpen(next.to, (other) => other.status === "suggested" && !isDone(other));
  }
  return { cost, stops };
}

/** Leaves the sentence reviewed with exactly its gold triplets accepted. */
export async function annotate(screen: Screen, golds: readonly LabelledSpans[]): Promise<void> {
  const isRight = (triplet: Triplet): boolean => golds.some((gold) => states(screen, triplet, gold));
  const standing = (): Triplet[] => screen.triplets.filter(({ status }) => status !== "rejected");
  const missing = (): LabelledSpans[] => golds.filter((gold) => !standing().some((each) => states(screen, each, gold)));
  const givenUp = new Set<string>();

  while (missing().length > 0) {
    const wrong = standing().filter((triplet) => !isRight(triplet) && !givenUp.has(triplet.id));
    const repairs = wrong.flatMap((triplet) =>
      missing().map((gold) => ({
        gold,
        cost: screen.keysBetween(screen.focused, triplet).length + repairOf(screen, triplet, gold).cost,
        begin: async () => screen.focus(triplet),
      })),
    );
    const creations = missing().map((gold) => {
      const creation = creationOf(screen, gold, givenUp.size > 0);
      return { gold, cost: creation.cost, begin: () => create(screen, gold, creation) };
    });
    const { gold, begin } = cheapest([...repairs, ...creations])!;
    await begin();
    // The core refuses a boundary that would pass over an accepted triplet.
    await repair(screen, gold).catch((error: unknown) => {
      if (!(error instanceof TercetError)) throw error;
      givenUp.add(screen.focused.id);
    });
  }

  for (const triplet of standing().filter((each) => each.status === "accepted" && !isRight(each))) {
    screen.focus(triplet);
    await screen.decide("reject");
  }
  const open = standing().filter(({ status }) => status === "suggested");
  const { verdict, stops } = cheapest([
    {
      verdict: "reject" as const,
      ...tourOf(
        screen,
        open.filter((triplet) => !isRight(triplet)),
      ),
    },
    { verdict: "accept" as const, ...tourOf(screen, open.filter(isRight)) },
  ])!;
  for (const triplet of stops) {
    screen.focus(triplet);
    await screen.decide(verdict);
  }
  await screen.finish(verdict === "reject" ? "accept" : "reject");
  if (missing().length > 0 || !standing().every((triplet) => triplet.status === "accepted" && isRight(triplet))) {
    throw new Error(`The replay left a sentence wrong: ${JSON.stringify(screen.triplets)}`);
  }
}
