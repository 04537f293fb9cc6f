// Rivals take turns at the same work, so that the machine's changing speed hits all of them alike.
import { processorSecondsOf } from "../processes.ts";

export const ROUNDS = 3;

export interface Rival<Work> {
  readonly name: string;
  /** The processes that do its work. */
  readonly pids: () => number[];
  /** May return the seconds that count, if handing the work over should not. */
  readonly perform: (work: Work) => Promise<number | void>;
}

export interface Timing {
  readonly name: string;
  /** Of each round. */
  readonly seconds: number[];
  processorSeconds: number;
}

export function sumOf(numbers: readonly number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0);
}

/** Deals the items out, so that no round repeats one. */
export function inRounds<Item>(items: readonly Item[]): Item[][] {
  return [...Map.groupBy(items, (_, index) => index % ROUNDS).values()];
}

/** Every other round is in reverse order. The timings are in the order of `rivals`. */
export async function race<Work>(rivals: readonly Rival<Work>[], rounds: readonly Work[]): Promise<Timing[]> {
  const timings = rivals.map(({ name }): Timing => ({ name, seconds: [], processorSeconds: 0 }));
  const turns = [...rivals.entries()];
  for (const work of rounds) {
    for (const [index, { pids, perform }] of turns) {
      const [spent, started] = [processorSecondsOf(pids()), performance.now()];
      const counted = await perform(work);
      timings[index]!.seconds.push(counted ?? (performance.now() - started) / 1000);
      timings[index]!.processorSeconds += processorSecondsOf(pids()) - spent;
    }
    turns.reverse();
  }
  return timings;
}

export function fastest(timings: readonly Timing[]): Timing {
  return timings.reduce((best, timing) => (sumOf(timing.seconds) < sumOf(best.seconds) ? timing : best));
}

/** How many times as fast `one` is as `other` in all, then the range over the rounds. */
export function ratioOf(one: Timing, other: Timing): string {
  const ratios = one.seconds.map((seconds, round) => other.seconds[round]! / seconds);
  const [all, low, high] = [sumOf(other.seconds) / sumOf(one.seconds), Math.min(...ratios), Math.max(...ratios)];
  return `${all.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`;
}

/** The columns for a timing of so many sentences. */
export function speedOf({ seconds, processorSeconds }: Timing, sentences: number): Record<string, string> {
  return {
    "Sentences/s": (sentences / sumOf(seconds)).toFixed(1),
    "CPU ms a sentence": ((1000 * processorSeconds) / sentences).toFixed(1),
  };
}
