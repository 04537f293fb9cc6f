import type { Random } from "../nn/random.ts";
import type { Branch, Decoder, Extension, Step } from "./decoder.ts";

export interface Sampling {
  /** 0 takes the likeliest token. */
  readonly temperature: number;
  /** A token is drawn only if it is at least this share as likely as the best one, before the temperature. */
  readonly minShare?: number;
  readonly random: Random;
}

/** Draws one of the listed next tokens. `bias` is added to a token's log-probability, and -Infinity bars it. */
export function drawToken(
  { tokens, logProbs }: Step["top"],
  { temperature, minShare = 0, random }: Sampling,
  bias: (token: number) => number = () => 0,
): number | undefined {
  const scores = Array.from(tokens, (token, at) => logProbs[at]! + bias(token));
  const best = Math.max(...scores);
  if (best === -Infinity) return undefined;
  if (temperature === 0) return tokens[scores.indexOf(best)];
  const weights = scores.map((score) =>
    score - best < Math.log(minShare) ? 0 : Math.exp((score - best) / temperature),
  );
  let left = random() * weights.reduce((a, b) => a + b);
  return tokens[weights.findIndex((weight) => (left -= weight) < 0)] ?? tokens[scores.indexOf(best)];
}

/** Writes one text. It yields the tokens to read next, and is given what may follow them. */
export type Writer<Result> = Generator<readonly number[], Result, Step["top"]>;

/** Runs the writers side by side, each from its branch, so that a step of all is one batch. */
export async function write<Result>(
  decoder: Decoder,
  writers: readonly Writer<Result>[],
  branches: readonly Branch[] = writers.map(() => decoder.root),
): Promise<Result[]> {
  const states = writers.map((writer, at) => ({ writer, from: branches[at]!, next: writer.next() }));
  for (let open = states; (open = open.filter(({ next }) => !next.done)).length > 0;) {
    const steps = await decoder.extend(
      open.map(({ from, next }) => ({ from, tokens: next.value as readonly number[] })),
    );
    for (const [at, state] of open.entries())
      [state.from, state.next] = [steps[at]!.branch, state.writer.next(steps[at]!.top)];
  }
  return states.map(({ next }) => next.value as Result);
}

/** Continues each start until `isDone`, or for `maxTokens`, and returns the new tokens. */
export async function sample(
  decoder: Decoder,
  starts: readonly Extension[],
  options: Sampling & { maxTokens: number; isDone?: (tokens: readonly number[]) => boolean },
): Promise<number[][]> {
  function* writer(start: readonly number[]): Writer<number[]> {
    const tokens: number[] = [];
    do tokens.push(drawToken(yield tokens.length > 0 ? tokens.slice(-1) : start, options)!);
    while (tokens.length < options.maxTokens && !options.isDone?.(tokens));
    return tokens;
  }
  return write(
    decoder,
    starts.map(({ tokens }) => writer(tokens)),
    starts.map(({ from }) => from),
  );
}
