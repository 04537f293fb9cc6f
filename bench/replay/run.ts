// Counts the keys that an annotator presses to reach the gold triplets of a sample: from a blank page, and with
// suggestions and automatic retraining, in random order and in learning order.
// node bench/replay/run.ts RELATIONS_DIR [--set conll04|scierc] [--sentences N] [--seed N] [--way WAY]
import { parseArgs } from "node:util";
import { seededRandom, shuffled } from "../../src/main/nn/random.ts";
import { readConll04, readScierc } from "../labels/datasets.ts";
import { replay, type Way } from "./session.ts";

const READERS = { conll04: readConll04, scierc: readScierc };
const WAYS: Way[] = ["blank", "random", "learning"];

/** The extractor in use is scored after this many sentences, on this many from the development part. */
const SCORE_AT = [50];
const SCORED_SENTENCES = 100;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    set: { type: "string", multiple: true, default: Object.keys(READERS) },
    way: { type: "string", multiple: true, default: WAYS },
    sentences: { type: "string", default: "100" },
    seed: { type: "string", default: "1" },
  },
});
const [data] = positionals;
if (!data) throw new Error("Usage: run.ts RELATIONS_DIR [--set NAME] [--way WAY] [--sentences N] [--seed N]");
const seed = Number(values.seed);

for (const [set, read] of Object.entries(READERS).filter(([name]) => values.set.includes(name))) {
  const { labelSet, sentences: train } = read(data, "train");
  const sentences = shuffled(train, seededRandom(seed)).slice(0, Number(values.sentences));
  const others = shuffled(read(data, "dev").sentences, seededRandom(0)).slice(0, SCORED_SENTENCES);
  const triplets = sentences.flatMap(({ accepted }) => accepted).length;
  for (const way of WAYS.filter((each) => values.way.includes(each))) {
    const started = performance.now();
    const { keys, retrainings, scores } = await replay(way, {
      sample: { labelSet, sentences },
      others,
      scoreAt: SCORE_AT,
      seed,
    });
    const thirds = [1, 2, 3].map((third) => keys[Math.ceil((third * keys.length) / 3) - 1]);
    const f1 = Object.fromEntries(scores.map((score, index) => [SCORE_AT[index], Number((100 * score).toFixed(1))]));
    const seconds = Math.round((performance.now() - started) / 1000);
    console.log(
      JSON.stringify({
        set,
        way,
        seed,
        sentences: sentences.length,
        triplets,
        keys: keys.at(-1),
        thirds,
        retrainings,
        f1,
        seconds,
      }),
    );
  }
}
