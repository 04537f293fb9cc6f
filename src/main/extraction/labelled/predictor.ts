import { Program, type Runtime } from "../../nn/program.ts";
import { input, type Tensor } from "../../nn/value.ts";
import { frozen, type Weights } from "../../nn/weights.ts";
import type { Piece } from "../pieces.ts";
import { featureWidth, paddedWords, type WordFeatures } from "../word-features.ts";
import type { WordSpan } from "../word-triplet.ts";
import { glossFeeds, glossPiece, slotFeed, wordFeeds } from "./inputs.ts";
import { type PairScores, readLabels, readWords, scoreMentions, scorePairs, VECTOR_WIDTH, WIDTH } from "./network.ts";
import type { Gloss } from "./wording.ts";

export interface Reading {
  /** Logits [pieces, words, words]. */
  readonly mentions: Tensor;
  /** Scores the pairs among each piece's slots against the rows of `vectors`. */
  score(slots: readonly (readonly WordSpan[])[], vectors: Tensor): Promise<Record<keyof PairScores, Tensor>>;
}

export interface LabelledPredictor {
  readonly weights: Weights;
  readonly features: WordFeatures;
  read(pieces: readonly Piece[]): Promise<Reading>;
  /** [glosses, VECTOR_WIDTH]. Only a starter reads glosses; a project's extractor stores the vectors that it learned. */
  vectorsOf(glosses: readonly Gloss[]): Promise<Tensor>;
}

export async function compileLabelledPredictor(
  weights: Weights,
  features: WordFeatures,
  runtime: Runtime,
): Promise<LabelledPredictor & AsyncDisposable> {
  const parameter = frozen(weights);
  const words = readWords(parameter, input("features", ["batch", "words", featureWidth(features.encoder)]));
  const scores = scorePairs(parameter, {
    words: input("words", ["batch", "words", WIDTH]),
    mentions: input("mentions", ["batch", "words", "words"]),
    slots: input("slots", ["batch", "slots", 2]),
    vectors: input("vectors", ["labels", VECTOR_WIDTH]),
  });
  await using programs = new AsyncDisposableStack();
  const reader = programs.use(
    await Program.compile({ states: words, logits: scoreMentions(parameter, words) }, runtime),
  );
  const scorer = programs.use(await Program.compile(scores, runtime));
  const owned = programs.move();
  let glossReader: Promise<Program<"vectors">> | undefined;

  return {
    weights,
    features,
    async read(pieces) {
      const feeds = wordFeeds(pieces, paddedWords(pieces));
      const { states, logits: mentions } = await reader.run({ ...feeds, features: await features.of(pieces) });
      return {
        mentions,
        score: (slots, vectors) => scorer.run({ ...feeds, words: states, mentions, slots: slotFeed(slots), vectors }),
      };
    },
    async vectorsOf(glosses) {
      glossReader ??= Program.compile({ vectors: readLabels(parameter, words) }, runtime).then((program) =>
        owned.use(program),
      );
      const pieces = glosses.map(glossPiece);
      const feeds = { ...glossFeeds(glosses, paddedWords(pieces)), features: await features.of(pieces) };
      return (await (await glossReader).run(feeds)).vectors;
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
