// Raw text in and triplets out, beside Stanford OpenIE.
import { parseCarb } from "../../src/main/formats/carb.ts";
import { scoreCarb, sentenceKey } from "../../src/main/training/carb-score.ts";
import type { Filter } from "../filter.ts";
import { readLines } from "../labels/datasets.ts";
import { megabytesOf } from "../processes.ts";
import { lsoieSentences } from "../sentences.ts";
import { printTable } from "../table.ts";
import { type Command, stanfordCommands, tercetCommand } from "./extractors.ts";
import { fastest, inRounds, race, ratioOf, type Rival, ROUNDS, speedOf, sumOf } from "./rounds.ts";
import type { Setting } from "./setting.ts";

const FIRST_SENTENCE = "Ada Lovelace wrote the first program for the Analytical Engine.";
const LSOIE_SENTENCES = 768;
/** Java takes hundreds of sentences to compile its hot code. */
const WARM_UP = 900;

async function firstTriplet(command: Command, filter: Filter): Promise<void> {
  const [answer] = await filter.ask([FIRST_SENTENCE]);
  if (command.tuplesOf(answer!, FIRST_SENTENCE).length === 0) throw new Error(`${command.name} found no triplet`);
}

/** Neither the search nor the number of threads changes what a launch loads, so one command of each is enough. */
async function compareLaunches(ours: Command, theirs: Command): Promise<void> {
  const rivals = [ours, theirs].map((command): Rival<undefined> => ({
    name: command.name,
    pids: () => [],
    async perform() {
      const started = performance.now();
      await using filter = command.launch();
      await firstTriplet(command, filter);
      return (performance.now() - started) / 1000;
    },
  }));
  const timings = await race(
    rivals,
    Array.from({ length: ROUNDS }, () => undefined),
  );
  printTable(
    `Launch to the first triplet, mean of ${ROUNDS}`,
    timings.map((timing) => ({
      Extractor: timing.name,
      Seconds: (sumOf(timing.seconds) / ROUNDS).toFixed(2),
      "Share of Stanford's": ratioOf(timings[1]!, timing),
    })),
  );
}

export async function compareExtraction(setting: Setting, searches: readonly string[]): Promise<void> {
  const { data, sentences: most } = setting;
  const presets = [[], ["--fast"], ...searches.map((search) => ["--search", search])];
  const [ours, theirs] = [presets.map(tercetCommand), stanfordCommands(setting)];
  const carb = readLines(data, "carb", "test.txt").slice(0, most);
  const wiki = lsoieSentences(data, "wiki");
  const sets = {
    "LSOIE science": lsoieSentences(data, "sci").slice(0, Math.min(most, LSOIE_SENTENCES)),
    "LSOIE Wikipedia": wiki.slice(0, Math.min(most, LSOIE_SENTENCES)),
    "CaRB test": carb,
  };
  // Tercet keeps the features of the sentences that it has seen, so none of the warm-up is timed later.
  const timed = new Set(Object.values(sets).flat());
  const warmUp = [...readLines(data, "carb", "dev.txt"), ...wiki.toReversed()]
    .filter((sentence) => !timed.has(sentence))
    .slice(0, Math.min(most, WARM_UP));

  await using running = new AsyncDisposableStack();
  const rivals = await Array.fromAsync([...ours, ...theirs], async (command) => {
    const filter = running.use(command.launch());
    await filter.ask(warmUp);
    const answers = new Map<string, string>();
    async function perform(sentences: string[]): Promise<void> {
      for (const [index, answer] of (await filter.ask(sentences)).entries()) answers.set(sentences[index]!, answer);
    }
    return { ...command, pids: () => filter.pids, perform, answers };
  });

  for (const [name, sentences] of Object.entries(sets)) {
    const timings = await race(rivals, inRounds(sentences));
    const stanford = fastest(timings.slice(ours.length));
    printTable(
      `Warm, on ${sentences.length} sentences of ${name}`,
      timings.map((timing) => ({
        Extractor: timing.name,
        ...speedOf(timing, sentences.length),
        "Times Stanford's best": ratioOf(timing, stanford),
      })),
    );
  }

  const asked = new Set(carb.map(sentenceKey));
  const gold = parseCarb(readLines(data, "carb", "test.tsv"), "gold", "test.tsv").filter(({ sentence }) =>
    asked.has(sentenceKey(sentence)),
  );
  const peaks = rivals.map(({ pids }) => megabytesOf(pids(), "peak"));
  printTable(
    "Quality and peak memory in those runs",
    rivals.map(({ name, answers, tuplesOf }, index) => {
      const { best } = scoreCarb(
        gold,
        carb.flatMap((sentence) => tuplesOf(answers.get(sentence)!, sentence)),
      );
      return {
        Extractor: name,
        "CaRB F1": (100 * best.f1).toFixed(1),
        MB: Math.round(peaks[index]!),
        "Share of Stanford's least": (peaks[index]! / Math.min(...peaks.slice(ours.length))).toFixed(2),
      };
    }),
  );
  await running.disposeAsync();
  // By now both have their files in the system's cache, and Tercet has prepared its own.
  await compareLaunches(ours[0]!, theirs.at(-1)!);
}
