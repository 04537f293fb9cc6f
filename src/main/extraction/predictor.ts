import { softmax } from "../nn/activations.ts";
import { Program, type Runtime } from "../nn/program.ts";
import { input, type Tensor } from "../nn/value.ts";
import { frozen, type Weights } from "../nn/weights.ts";
import type { Piece } from "./pieces.ts";
import { pieceFeeds, type Step, stepFeeds } from "./predictor-inputs.ts";
import { READING, type Reading, readPieces, scoreActions } from "./predictor-network.ts";
import { paddedWords } from "./word-features.ts";

/** Steps run in groups of this many positions, whose states fit a processor's second-level cache. */
const MAX_POSITIONS_PER_RUN = 2048;

/** The predictor's prior over a batch of pieces. */
export interface Prior {
  /** The side of the grid of actions. */
  readonly positions: number;
  /** For each step, the probability of every action. */
  of(steps: readonly Step[]): Promise<Float32Array[]>;
}

export interface Predictor extends AsyncDisposable {
  read(pieces: readonly Piece[], features: Tensor): Promise<Prior>;
}

export async function compilePredictor(weights: Weights, featureWidth: number, runtime: Runtime): Promise<Predictor> {
  const parameter = frozen(weights);
  const reading = readPieces(parameter, input("features", ["batch", "words", featureWidth]));
  const given = Object.fromEntries(Object.entries(READING).map(([name, shape]) => [name, input(name, shape)]));
  const probabilities = softmax(scoreActions(parameter, given as Reading));
  const programs = new AsyncDisposableStack();
  const reader = programs.use(await Program.compile(reading, runtime));
  const stepper = programs.use(await Program.compile({ probabilities }, runtime));

  return {
    async read(pieces, features) {
      const tables = await reader.run({ features, ...pieceFeeds(pieces) });
      const positions = paddedWords(pieces);
      const [actions, perRun] = [positions ** 2, Math.floor(MAX_POSITIONS_PER_RUN / positions)];
      return {
        positions,
        async of(steps) {
          const rows: Float32Array[] = [];
          for (let start = 0; start < steps.length; start += perRun) {
            const feeds = stepFeeds(steps.slice(start, start + perRun), positions);
            const { data } = (await stepper.run({ ...tables, ...feeds })).probabilities;
            for (let at = 0; at < data.length; at += actions) rows.push(data.subarray(at, at + actions));
          }
          return rows;
        },
      };
    },
    [Symbol.asyncDispose]: () => programs.disposeAsync(),
  };
}
