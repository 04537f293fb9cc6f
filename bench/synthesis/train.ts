// Trains the generator's adapters on the seen relations. It never reads a relation that a zero-shot measure asks about.
// node bench/synthesis/train.ts DATA_DIR 135M|360M STEPS OUT [THREADS]
import { writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { claimOf, type Wording } from "../../src/main/extraction/labelled/wording.ts";
import { Extractors } from "../../src/main/model-process/extractors.ts";
import { defaultModelsDir, ensureModel } from "../../src/main/models/download.ts";
import { openLlama } from "../../src/main/models/llama.ts";
import { languageModelNamed } from "../../src/main/models/own-language-model.ts";
import { toSafetensors } from "../../src/main/models/safetensors.ts";
import { oneOf, seededRandom, shuffled } from "../../src/main/nn/random.ts";
import { exampleOf, headingOf } from "../../src/main/synthesis/prompt.ts";
import { teachLanguageModel, type TextLesson } from "../../src/main/training/teach-language-model.ts";
import type { Shown } from "../../src/shared/example.ts";
import { readSyllabus } from "../labels/syllabus.ts";
import { readProperties, unseenProperties } from "../labels/wikidata.ts";
import { tuningProperties } from "./sets.ts";

const [MAX_WORDS, MIN_SENTENCES] = [28, 5];
/** In characters. Mentions that lie further apart are seldom said to be related. */
const MAX_GAP = 50;
/** A lesson is a label and up to this many examples, so that the model also learns to imitate those before. */
const [MAX_EXAMPLES, LESSONS_PER_STEP] = [3, 3];
const [LOOSE_SHARE, DESCRIBED_SHARE] = [0.3, 0.7];
const [MAX_JUDGED, OUTSPOKEN_SHARE] = [120, 0.6];
const STEPS_PER_LINE = 20;

const [data, size, steps, out, threads = availableParallelism()] = process.argv.slice(2);
if (!data || !out) throw new Error("Usage: train.ts DATA_DIR 135M|360M STEPS OUT [THREADS]");
const random = seededRandom(1);
const llama = await openLlama(await ensureModel(languageModelNamed(size), { modelsDir: defaultModelsDir(), fetch }));
const syllabus = readSyllabus(data, [...unseenProperties(data), ...tuningProperties(data)], random);

/** The public sets are tokenised, and users' text is not. */
function untokenised(text: string): string {
  return text
    .replaceAll(/" (.*?) "/g, '"$1"')
    .replaceAll(/ (?=[,.;:!?)%]|'s\b|n't\b)|(?<=[($]) /g, "")
    .replaceAll(/(?<=\w) ([-–]) (?=\w)/g, "$1");
}

const shown = syllabus.sentences
  .filter(({ text }) => text.split(" ").length <= MAX_WORDS && text.endsWith("."))
  .flatMap(({ text, accepted }) => accepted.map((triplet): Shown => ({ ...triplet, text })))
  .filter(({ head, tail }) => Math.max(head[0] - tail[1], tail[0] - head[1]) <= MAX_GAP);
const properties = readProperties(data);

/** Mostly in full, as the label's own page words it. */
function wordingOf(label: string): Wording {
  const { name, template, description } = properties.get(label) ?? {};
  if (!name || random() < LOOSE_SHARE) return syllabus.wordingOf(label);
  return { name, template, ...(random() < DESCRIBED_SHARE && { description }) };
}

/** Many public sentences only hint at their relation, and would teach the model to stray from its fact. */
async function outspoken(label: string, sentences: readonly Shown[]): Promise<Shown[]> {
  const sample = shuffled(sentences, random).slice(0, MAX_JUDGED);
  const wording = properties.get(label) ?? syllabus.wordingOf(label);
  const verdicts = await (
    await starter.verifier()
  ).judge(
    sample.map(({ text, head, tail }) => ({
      words: text.split(" "),
      claims: [claimOf(wording, text.slice(...head).split(" "), text.slice(...tail).split(" "))],
    })),
  );
  const ranked = [...sample.keys()].sort((a, b) => verdicts[b]![0]! - verdicts[a]![0]!);
  return ranked.slice(0, Math.ceil(OUTSPOKEN_SHARE * sample.length)).map((index) => sample[index]!);
}

const extractors = new Extractors(defaultModelsDir(), { threads: Number(threads) });
await using starter = await extractors.openLabelled(extractors.labelledStarter);
const labels = await Array.fromAsync(
  [...Map.groupBy(shown, ({ label }) => label)].filter(([, { length }]) => length >= MIN_SENTENCES),
  async ([label, sentences]) => [label, await outspoken(label, sentences)] as const,
);
/** A label with few sentences is drawn less often, or they would be learned by heart. */
const urn = labels.flatMap((entry) => Array.from({ length: Math.ceil(Math.sqrt(entry[1].length)) }, () => entry));

function lessonOf(count: number): TextLesson {
  const [label, sentences] = oneOf(urn, random);
  const [wording, isTextFirst] = [wordingOf(label), random() < 0.5];
  // Some lessons have the sentence before its fact, which teaches what in a sentence the entities are.
  const textOf = (example: Shown): string => {
    const lines = exampleOf(wording, example).split(/(?<=\n)/);
    return (isTextFirst ? lines.reverse() : lines).join("");
  };
  const examples = shuffled(sentences, random).slice(0, count);
  return [
    { tokens: llama.encode(headingOf(wording)), taught: false },
    ...examples.map((example) => ({
      tokens: llama.encode(untokenised(textOf(example))),
      taught: true,
    })),
  ];
}

// Lessons of a length share a step, so that little is padding.
const lengthOf = (lesson: TextLesson): number => lesson.flatMap(({ tokens }) => tokens).length;
const lessons = Array.from({ length: Number(steps) * LESSONS_PER_STEP }, () =>
  lessonOf(oneOf([1, 1, 2, MAX_EXAMPLES], random)),
);
const batches = Map.groupBy(
  lessons.sort((a, b) => lengthOf(a) - lengthOf(b)),
  (_, at) => Math.floor(at / LESSONS_PER_STEP),
);
console.log(`${labels.length} labels, ${lessons.reduce((sum, lesson) => sum + lengthOf(lesson), 0)} tokens`);

let total = 0;
const weights = await teachLanguageModel(llama, shuffled([...batches.values()], random), {
  weights: new Map(),
  rank: 8,
  bare: 0.25,
  rate: 1e-3,
  random,
  runtime: { threads: Number(threads) },
  onStep(step, loss) {
    total += loss;
    if (step % STEPS_PER_LINE > 0) return;
    console.log(`step ${step}, ${Math.round(process.uptime())} s, loss ${(total / STEPS_PER_LINE).toFixed(3)}`);
    total = 0;
  },
});
await writeFile(out, toSafetensors(weights, {}, true));
