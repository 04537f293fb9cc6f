// Supported beam search (Cui and Chen, 2021): all instances share one set of beams, ranked by
// Σ P(symbols | instance) · P(instance).
import { sumOf } from "../../shared/interval.ts";

/** What may follow a sequence. */
export interface Outlook<Item> {
  /** The symbols worth trying, each with its probability under each instance. */
  readonly next: ReadonlyMap<Item, readonly number[]>;
}

export interface Beam<Item> {
  readonly symbols: readonly Item[];
  /** Of the whole sequence, under each instance. */
  readonly probabilities: readonly number[];
  readonly score: number;
}

export interface Search<Item, State extends Outlook<Item>> {
  /** Of the instances. */
  readonly weights: readonly number[];
  readonly start: State;
  /** Appends a symbol to each state. */
  readonly advance: (steps: readonly { state: State; symbol: Item }[]) => Promise<State[]>;
  readonly isEnd: (symbol: Item) => boolean;
  readonly width: number;
  /** With the end symbol. */
  readonly maxLength: number;
  /** Of open beams with the same key only the best stays, and one without a key is dropped. */
  readonly keyOf: (symbols: readonly Item[]) => string | undefined;
}

export function byScore(a: { score: number }, b: { score: number }): number {
  return b.score - a.score;
}

/** Every finished sequence that the beams reached, the best first. */
export async function supportedSearch<Item, State extends Outlook<Item>>(
  search: Search<Item, State>,
): Promise<Beam<Item>[]> {
  const { weights, isEnd, keyOf, width, maxLength } = search;
  const finished: Beam<Item>[] = [];
  let beams: (Beam<Item> & { state: State })[] = [
    { symbols: [], probabilities: weights.map(() => 1), score: sumOf(weights), state: search.start },
  ];
  for (let length = 1; beams.length > 0; length++) {
    const extended = beams.flatMap(({ symbols, probabilities: before, state }) =>
      Array.from(state.next, ([symbol, chances]) => {
        const probabilities = before.map((probability, at) => probability * chances[at]!);
        const score = sumOf(probabilities.map((probability, at) => probability * weights[at]!));
        return { state, symbol, beam: { symbols: [...symbols, symbol], probabilities, score } };
      }),
    );
    finished.push(...extended.filter(({ symbol }) => isEnd(symbol)).map(({ beam }) => beam));

    const best = new Map<string, (typeof extended)[number]>();
    for (const step of length < maxLength ? extended.sort((a, b) => byScore(a.beam, b.beam)) : []) {
      if (best.size === width) break;
      const key = isEnd(step.symbol) ? undefined : keyOf(step.beam.symbols);
      if (key !== undefined && !best.has(key)) best.set(key, step);
    }
    const steps = [...best.values()];
    const states = await search.advance(steps);
    beams = steps.map(({ beam }, at) => ({ ...beam, state: states[at]! }));
  }
  return finished.sort(byScore);
}
