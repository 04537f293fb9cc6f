// Asks for batches of examples until enough have passed.
import { type Commission, type Example, isPassed, type Shown, type SynthesizeRequest } from "../../shared/example.ts";

/** The first batches are small, so that something shows soon, and so that the next has something to imitate. */
const [FIRST_BATCH, MIN_BATCH, MAX_BATCH] = [6, 8, 32];
/** The share of the passed examples, by score, that later batches may imitate. */
const BEST_SHARE = 0.6;
/** It gives up after writing this many sentences, and this many more for each that is wanted. */
const [BASE_TRIES, TRIES_EACH] = [60, 6];
/** A batch is compared with this many of the latest examples. */
const MAX_EARLIER = 2000;

export interface Goal {
  readonly count: number;
  readonly negatives: number;
  readonly seed: number;
}

/** Yields every batch with its failed examples, and no more passed ones than are wanted. */
export async function* writeExamples(
  commission: Commission,
  goal: Goal,
  run: (request: SynthesizeRequest) => Promise<Example[]>,
): AsyncGenerator<Example[]> {
  const tallies = {
    stated: { wanted: goal.count, passed: 0, tried: 0 },
    negatives: { wanted: goal.negatives, passed: 0, tried: 0 },
  };
  const sizeOf = ({ wanted, passed, tried }: typeof tallies.stated): number => {
    if (passed >= wanted || tried >= BASE_TRIES + TRIES_EACH * wanted) return 0;
    const needed = Math.ceil(((wanted - passed) * (tried + 2)) / (passed + 1));
    return Math.min(Math.max(needed, MIN_BATCH), tried === 0 ? FIRST_BATCH : Math.min(2 * tried, MAX_BATCH));
  };
  const written: (Shown & Example)[] = [];
  for (let round = 0; ; round++) {
    const stated = sizeOf(tallies.stated);
    // Negatives borrow their entities from stated examples, so they come last.
    const negatives = stated > 0 ? 0 : sizeOf(tallies.negatives);
    if (stated + negatives === 0) return;
    const tally = stated > 0 ? tallies.stated : tallies.negatives;
    const seed = Math.imul(goal.seed, 0x85ebca6b) + Math.imul(round, 0x2545f491);
    const earlier = [...(commission.earlier ?? []), ...written].slice(-MAX_EARLIER);
    const best = written
      .slice(-MAX_EARLIER)
      .sort((a, b) => b.score - a.score)
      .slice(0, Math.ceil(BEST_SHARE * written.length));
    const batch = await run({ ...commission, earlier, best, seed, stated, negatives });
    const passed = batch
      .filter(isPassed)
      .sort((a, b) => b.score - a.score)
      .slice(0, tally.wanted - tally.passed);
    tally.tried += stated + negatives;
    tally.passed += passed.length;
    written.push(...passed.filter(({ kind }) => kind === "stated"));
    yield [...passed, ...batch.filter((example) => !isPassed(example))];
  }
}
