// Trains the adapters for induction: first on masked sentences, then on our own rules with some of those.
// node bench/rules/train.ts DATA_DIR MASKED_OUT OUT [THREADS]
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { LANGUAGE_MODELS } from "../../src/main/models/catalog.ts";
import { defaultModelsDir, modelFolder } from "../../src/main/models/download.ts";
import { openLlama } from "../../src/main/models/llama.ts";
import { toSafetensors } from "../../src/main/models/safetensors.ts";
import { seededRandom, shuffled } from "../../src/main/nn/random.ts";
import type { Weights } from "../../src/main/nn/weights.ts";
import { teachLanguageModel, type TextLesson } from "../../src/main/training/teach-language-model.ts";
import { sumOf } from "../../src/shared/interval.ts";
import { maskedLessons, writtenLessons } from "./lessons.ts";

const BATCH = 8;
const REHEARSED = 120;

const [data, maskedOut, out, threads = availableParallelism()] = process.argv.slice(2);
if (!data || !maskedOut || !out) throw new Error("Usage: train.ts DATA_DIR MASKED_OUT OUT [THREADS]");
const llama = await openLlama(modelFolder(defaultModelsDir(), LANGUAGE_MODELS["135M"]));
const random = seededRandom(0);
const lengthOf = (lesson: TextLesson): number => sumOf(lesson.map(({ tokens }) => tokens.length));

/** One epoch, in batches of like length. */
async function teach(weights: Weights, lessons: readonly TextLesson[], path: string): Promise<Weights> {
  const sorted = shuffled(lessons, random).sort((a, b) => lengthOf(a) - lengthOf(b));
  const batches = shuffled([...Map.groupBy(sorted, (_, at) => Math.floor(at / BATCH)).values()], random);
  console.error(`${lessons.length} lessons, ${sumOf(lessons.map(lengthOf))} tokens`);
  const taught = await teachLanguageModel(llama, batches, {
    weights,
    random,
    rank: 8,
    bare: 0.4,
    rate: 1.5e-3,
    runtime: { threads: Number(threads) },
    onStep: (step, loss) => step % 10 === 0 && console.error(`step ${step} of ${batches.length}: ${loss.toFixed(2)}`),
  });
  writeFileSync(path, toSafetensors(taught, {}, true));
  return taught;
}

const masked = maskedLessons(data, llama.encode, random);
const first = await teach(new Map(), masked, maskedOut);
await teach(first, [...writtenLessons(data, llama.encode), ...shuffled(masked, random).slice(0, REHEARSED)], out);
