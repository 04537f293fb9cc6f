// The label sets that examples are written for, and their examples, which are kept in a folder between runs.
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { seededRandom, shuffled } from "../../src/main/nn/random.ts";
import { writeExamples } from "../../src/main/synthesis/rounds.ts";
import type { Example, SynthesizeRequest } from "../../src/shared/example.ts";
import type { LabelledSentence } from "../../src/shared/labelled.ts";
import { type Dataset, readConll04, readJson, readScierc } from "../labels/datasets.ts";
import {
  fewRelIds,
  readFewRel,
  readFold,
  readProperties,
  readTriplets,
  unseenProperties,
  WIKI_ZSL,
} from "../labels/wikidata.ts";
import { datasetOf } from "../labels/zero-shot-scores.ts";

export const EXAMPLES_PER_LABEL = 25;

export interface LabelledSet extends Dataset {
  /** Real sentences that are not among those scored. */
  readonly spare: readonly LabelledSentence[];
  /** Each sentence marks one triplet, and may hold more. */
  readonly isWiki: boolean;
}

/** Ten of FewRel's relations that are in no test fold. The generator does not train on them, so that they can tune it. */
export function tuningProperties(data: string): string[] {
  const unseen = new Set(unseenProperties(data));
  return shuffled(
    [...fewRelIds(data).values()].filter((id) => !unseen.has(id)),
    seededRandom(1),
  ).slice(0, 10);
}

/** A FewRel fold by number, wiki-zsl, conll04 or scierc; seen and conll04-dev are for tuning. Wikidata's labels have descriptions, and `cap` sentences of each are scored. */
export function readSet(data: string, name: string, cap: number): LabelledSet {
  const reader = { conll04: readConll04, "conll04-dev": readConll04, scierc: readScierc }[name];
  const part = name.endsWith("-dev") ? "dev" : "test";
  if (reader) return { ...reader(data, part), spare: reader(data, "train").sentences, isWiki: false };
  const isFold = name !== "wiki-zsl";
  const ids = name === "seen" ? tuningProperties(data) : isFold ? readFold(data, Number(name)) : WIKI_ZSL;
  const properties = readProperties(data);
  const take = (count?: number): Dataset =>
    datasetOf(
      isFold ? readFewRel(data, count) : readTriplets([data, "wikizsl", "dev.jsonl"], count),
      ids,
      properties,
      true,
    );
  const scored = take(cap);
  const labels = scored.labelSet.labels.map((label, at) => ({
    ...label,
    description: properties.get(ids[at]!)!.description,
  }));
  const texts = new Set(scored.sentences.map(({ text }) => text));
  return {
    labelSet: { labels, types: [] },
    sentences: scored.sentences,
    spare: take().sentences.filter(({ text }) => !texts.has(text)),
    isWiki: true,
  };
}

/** A seeded choice of this many spare sentences for each label. */
export function realSentences({ labelSet, spare, isWiki }: LabelledSet, count: number): LabelledSentence[] {
  const pool = shuffled(spare, seededRandom(1));
  const chosen = labelSet.labels.flatMap(({ name }) =>
    pool.filter(({ accepted }) => accepted.some(({ label }) => label === name)).slice(0, count),
  );
  return Array.from(new Set(chosen), (sentence) => ({ ...sentence, complete: !isWiki }));
}

export interface Written {
  /** In the order of writing, whatever their faults. */
  readonly all: Example[];
  /** Those that passed and were wanted. */
  readonly filtered: Example[];
}

export async function examplesFor(
  { labelSet }: Dataset,
  real: readonly LabelledSentence[],
  [folder, name]: readonly [string, string],
  run: (request: SynthesizeRequest) => Promise<Example[]>,
): Promise<Written> {
  if (existsSync(join(folder, name))) return readJson<Written>(folder, name);
  const written: Written = { all: [], filtered: [] };
  const recorded = async (request: SynthesizeRequest): Promise<Example[]> => {
    const batch = await run(request);
    written.all.push(...batch);
    return batch;
  };
  for (const [seed, { name: label }] of labelSet.labels.entries()) {
    const accepted = real.flatMap(({ text, accepted: own }) =>
      own.filter((each) => each.label === label).map((each) => ({ ...each, text })),
    );
    for await (const batch of writeExamples(
      { labelSet, label, accepted },
      { count: EXAMPLES_PER_LABEL, negatives: 0, seed },
      recorded,
    )) {
      written.filtered.push(...batch.filter(({ faults }) => faults.length === 0));
    }
  }
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, name), JSON.stringify(written));
  return written;
}

/** The first of each label whose mentions are in the sentence, which is all that RelationPrompt checks. */
export function unfiltered({ all }: Written): Example[] {
  const byLabel = Map.groupBy(
    all.filter(({ head }) => head),
    ({ label }) => label,
  );
  return [...byLabel.values()].flatMap((own) => own.slice(0, EXAMPLES_PER_LABEL));
}
