// What the generator is told about a project.
import { hasPassed, isKept, type StoredExample } from "../../../shared/curation.ts";
import { TercetError } from "../../../shared/error.ts";
import type { Commission, Shown } from "../../../shared/example.ts";
import { versionInUse } from "../../../shared/extractor-in-use.ts";
import type { JobOptions } from "../../../shared/progress.ts";
import type { Label } from "../../../shared/schema.ts";
import type { Sentence } from "../../../shared/sentence.ts";
import { seededRandom } from "../../nn/random.ts";
import { outlinesOf, type SentenceOutline } from "../../project/outline.ts";
import type { Snapshot } from "../../project/snapshot.ts";
import { pacer } from "../../text/pacer.ts";
import { splitBy } from "../../training/held-out.ts";
import { explore, extractorPath } from "../extractor.ts";
import type { Source } from "../material.ts";
import { inRandomOrder } from "../random-sentences.ts";
import { wordingsOf } from "../rules/at-work.ts";
import { labelledSentenceOf } from "../training-sentences.ts";
import { examplesOf, findExample, markOf } from "./store.ts";

/** How many sentences are taken for the label's triplets, for mentions of its types, and for style. */
const SAMPLE = 24;
const MAX_LENGTH = 400;

/** With fewer known heads or tails, the extractor looks for some in the sample, and is believed from this confidence. */
const ENOUGH_MENTIONS = 8;
const MIN_CONFIDENCE = 0.3;

export type Sampler = (test: (sentence: SentenceOutline) => boolean, count: number) => Promise<Sentence[]>;

function isHeldOut(holdOut: "group" | "sentence", key: string): boolean {
  return splitBy(holdOut, [{ text: key, group: key, complete: true }]).heldOut.length > 0;
}

/** Draws sentences that are not held out, and never will be however the project grows, nor are copies of such. */
export async function trainingSampler(snapshot: Snapshot, { signal }: JobOptions): Promise<Sampler> {
  const [barred, pause] = [new Set<string>(), pacer(signal)];
  let document = { id: "", isHeldOut: false };
  for await (const [, outline] of outlinesOf(snapshot, { signal })) {
    for (const { header, audit, folded } of outline) {
      await pause();
      if (header.id !== document.id) document = { id: header.id, isHeldOut: isHeldOut("group", header.id) };
      if (audit || document.isHeldOut) barred.add(folded);
    }
  }
  return async (test, count) => {
    const fits = (each: SentenceOutline): boolean =>
      each.folded.length <= MAX_LENGTH && test(each) && !barred.has(each.folded);
    const drawn: Sentence[] = [];
    for await (const { sentence } of inRandomOrder(snapshot, {}, fits, seededRandom(0))) {
      if (!isHeldOut("sentence", sentence.text) && drawn.push(sentence) === count) break;
    }
    return drawn;
  };
}

function shown({ text, label, head, tail }: StoredExample): Shown[] {
  return head && tail ? [{ text, label, head, tail }] : [];
}

export interface Brief {
  readonly commission: Commission;
  /** For the examples that come of it. */
  readonly sources?: string;
}

/** `label` need not be one of the project's. `like` is the id of an example. */
export async function briefFor(
  { folder, snapshot, models }: Source,
  { label, labelSet, like }: Pick<Commission, "labelSet"> & { readonly label: Label; readonly like?: string },
  job: JobOptions,
): Promise<Brief> {
  const { state } = snapshot;
  const { name, headTypes = [], tailTypes = [] } = label;
  const draw = await trainingSampler(snapshot, job);
  const types = [...headTypes, ...tailTypes];
  const stating = await draw((s) => s.triplets.some((t) => t.label === name && t.status === "accepted"), SAMPLE);
  const typed = await draw(({ mentions }) => mentions.some(({ type }) => type && types.includes(type)), SAMPLE);
  const corpus = await draw(() => true, SAMPLE);

  const accepted = stating.flatMap((sentence) =>
    labelledSentenceOf(sentence).accepted.flatMap((each) =>
      each.label === name ? { ...each, text: sentence.text } : [],
    ),
  );
  const mentions = typed.flatMap((sentence) => sentence.mentions).filter(({ status }) => status !== "rejected");
  const namesOf = (end: "head" | "tail", triplets: readonly Shown[]): string[] => {
    const fitting = mentions.filter(({ type }) => type && (end === "head" ? headTypes : tailTypes).includes(type));
    return [...new Set([...triplets.map((each) => each.text.slice(...each[end])), ...fitting.map(({ text }) => text)])];
  };
  const stated = [...accepted];
  if (Math.min(namesOf("head", accepted).length, namesOf("tail", accepted).length) < ENOUGH_MENTIONS) {
    const { extractors } = state.settings;
    const path = extractorPath(folder, { kind: "labelled", version: versionInUse(extractors, "labelled") }, extractors);
    const extractor = { path, labelSet: { ...labelSet, labels: [label] } };
    const explored = await explore(
      models,
      extractor,
      corpus.map(({ text }) => ({ text })),
      job,
    );
    for (const [index, { text }] of corpus.entries()) {
      for (const each of explored[index]!)
        if ("label" in each && each.confidence >= MIN_CONFIDENCE) stated.push({ ...each, text });
    }
  }

  const own = examplesOf(state, name);
  const isImitated = (example: StoredExample): boolean => isKept(example) && example.kind === "stated";
  const model = like === undefined ? [] : [findExample(state, like)];
  if (model.flatMap(shown).length < model.length) {
    throw new TercetError("bad-input", "Give this example a head and a tail first.");
  }
  const marks = [
    ...[...stating, ...typed, ...corpus].map(({ document }) => markOf(document)),
    ...[...own.filter(isImitated), ...model].flatMap(({ sources }) => sources?.split(" ") ?? []),
  ];
  const commission: Commission = {
    labelSet,
    label: name,
    accepted,
    kept: own.filter(isImitated).flatMap(shown),
    earlier: own.filter((each) => !isImitated(each) && (each.verdict ?? hasPassed(each))).flatMap(shown),
    like: model.flatMap(shown)[0],
    corpus: corpus.map(({ text }) => text),
    heads: namesOf("head", stated),
    tails: namesOf("tail", stated),
    wordings: wordingsOf(state, name),
  };
  return { commission, sources: [...new Set(marks)].join(" ") || undefined };
}
