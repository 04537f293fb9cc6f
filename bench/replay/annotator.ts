// An annotator who knows a sentence's gold triplets, and decides only by what the screen shows.
import type { Statement } from "../../src/shared/edits/suggest.ts";
import type { LabelledSpans } from "../../src/shared/labelled.ts";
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

/** The cheaper way to make a triplet by hand: head first, or tail first and then swapped. */
function creationOf(screen: Screen, gold: LabelledSpans): { cost: number; ends: LabelledSpans } {
  return cheapest(
    [gold, reversed(gold)].map((ends) => {
      const keys = ["n", ...screen.keysToTake(ends.head), ...screen.keysToTake(ends.tail, ends.head), "label"];
      return { ends, cost: keys.length + Number(ends !== gold && !isSymmetric(screen, gold)) };
    }),
  )!;
}

/** Asks for the model's completions, and takes the gold one if it is listed nearer than `stake` keys. */
async function tryCompletions(screen: Screen, gold: LabelledSpans, stake: number, head?: Span): Promise<boolean> {
  if (!screen.core.complete || stake <= WORTH_ASKING) return false;
  screen.press("Space");
  const place = (await screen.core.complete({ head })).findIndex((candidate) => states(screen, candidate, gold));
  if (place < 0 || place >= stake) {
    screen.press("Escape");
    return false;
  }
  screen.press(...times(place, "ArrowDown"));
  const ends = head?.join() === gold.tail.join() ? reversed(gold) : gold;
  await screen.edit("Enter", { kind: "add", head: [ends.head], relation: null, tail: [ends.tail], label: gold.label });
  return true;
}

async function create(screen: Screen, gold: LabelledSpans): Promise<void> {
  const { ends, cost } = creationOf(screen, gold);
  screen.press("n");
  if (await tryCompletions(screen, gold, cost - 1)) return;
  screen.press(...screen.keysToTake(ends.head));
  const tailKeys = screen.keysToTake(ends.tail, ends.head);
  const canComplete = ends === gold || isSymmetric(screen, gold);
  if (canComplete && (await tryCompletions(screen, gold, tailKeys.length + 1, ends.head))) return;
  screen.press(...tailKeys);
  await screen.addLabelled(ends.head, ends.tail, gold.label);
  await repair(screen, gold);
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
    const creations = missing().map((gold) => ({ gold, triplet: undefined, cost: creationOf(screen, gold).cost }));
    const repairs = wrong.flatMap((triplet) =>
      missing().map((gold) => ({
        gold,
        triplet,
        cost: screen.keysBetween(screen.focused, triplet).length + repairOf(screen, triplet, gold).cost,
      })),
    );
    const { gold, triplet } = cheapest([...repairs, ...creations])!;
    if (!triplet) {
      await create(screen, gold);
      continue;
    }
    screen.focus(triplet);
    // The core refuses a boundary that would pass over an accepted triplet.
    await repair(screen, gold).catch(() => givenUp.add(triplet.id));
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
