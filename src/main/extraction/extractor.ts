import type { Runtime } from "../nn/program.ts";
import type { Weights } from "../nn/weights.ts";
import { type Pool, poolOf } from "./candidates.ts";
import { batchesByLength, type Piece } from "./pieces.ts";
import { drawPlays } from "./plays.ts";
import { compilePredictor, type Predictor } from "./predictor.ts";
import { compileSimulator, type Simulator } from "./simulator.ts";
import { featureWidth, type WordFeatures } from "./word-features.ts";
import type { Draft, WordTriplet } from "./word-triplet.ts";

export const BATCH_WORDS = 512;

/** Trained weights, ready to run on the features of their encoder. */
export interface Extractor {
  readonly weights: Weights;
  readonly features: WordFeatures;
  readonly predictor: Predictor;
  readonly simulator: Simulator;
}

/** Disposing of the extractor leaves `features` open, since extractors share them. */
export async function compileExtractor(
  weights: Weights,
  features: WordFeatures,
  runtime: Runtime,
): Promise<Extractor & AsyncDisposable> {
  await using programs = new AsyncDisposableStack();
  const predictor = programs.use(await compilePredictor(weights, featureWidth(features.encoder), runtime));
  const simulator = programs.use(await compileSimulator(weights, runtime));
  const owned = programs.move();
  return { weights, features, predictor, simulator, [Symbol.asyncDispose]: () => owned.disposeAsync() };
}

/** A piece to search, and what is settled about it in advance. */
export interface Task {
  readonly piece: Piece;
  /** Slots that every triplet must have. */
  readonly fixed?: Draft;
  /** Candidates to add to those that the plays propose. */
  readonly given?: readonly WordTriplet[];
  readonly banned?: readonly WordTriplet[];
}

/** Plays the tasks a batch at a time, hands each batch's pools to `finish`, and returns its results in the tasks' order. */
export async function withPools<Given extends Task, Result>(
  { features, predictor }: Pick<Extractor, "features" | "predictor">,
  tasks: readonly Given[],
  plays: number,
  finish: (pools: Pool[], batch: Given[]) => Result[] | Promise<Result[]>,
): Promise<Result[]> {
  const results = new Map<Given, Result>();
  for (const batch of batchesByLength(tasks, ({ piece }) => piece, BATCH_WORDS)) {
    const pieces = batch.map(({ piece }) => piece);
    const prior = await predictor.read(pieces, await features.of(pieces));
    const played = await drawPlays(
      prior,
      batch.map(({ fixed }) => fixed),
      plays,
    );
    const pools = batch.map(({ piece, given = [], banned = [] }, index) =>
      poolOf(piece, played[index]!, given, banned),
    );
    for (const [index, result] of (await finish(pools, batch)).entries()) results.set(batch[index]!, result);
  }
  return tasks.map((task) => results.get(task)!);
}
