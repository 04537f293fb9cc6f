// The sets whose relations are Wikidata properties. Their triplets are labelled with the property's id.
import type { LabelledSentence, LabelledSpans, TypedSpan } from "../../src/shared/labelled.ts";
import type { Span } from "../../src/shared/span.ts";
import { joined, readJson, readLines, reviewed } from "./datasets.ts";

const SENTENCES_PER_LABEL = 167;

export const FOLDS = [0, 1, 2, 3, 4];
export const WIKI_ZSL = ["P106", "P571", "P241", "P706", "P466"];

/** The published templates of these have head and tail the wrong way round. */
export const REVERSED_TEMPLATES = new Set(["P105", "P241", "P364", "P569", "P570", "P571", "P577"]);

export interface Property {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly description?: string;
  readonly template?: string;
}

/** By id. FewRel's spelling of a name comes before Wikidata's. */
export function readProperties(data: string): Map<string, Property> {
  type Entry = { id: string; label: string; aliases: string[]; description?: string };
  const fewRel = new Map([...fewRelIds(data)].map(([name, id]) => [id, name]));
  const templates = new Map(
    readLines(data, "templates", "templates.tsv")
      .map((line) => line.split("\t"))
      .map(([id, , template]) => [
        id,
        REVERSED_TEMPLATES.has(id!)
          ? template!.replaceAll(/\[[XY]\]/g, (each) => (each === "[X]" ? "[Y]" : "[X]"))
          : template,
      ]),
  );
  const entries = readJson<Entry[]>(data, "templates", "wikidata_props.json");
  return new Map(
    entries.map(({ id, label, aliases, description }) => [
      id,
      { name: fewRel.get(id) ?? label, aliases, description, template: templates.get(id) },
    ]),
  );
}

export function fewRelIds(data: string): Map<string, string> {
  const relations = readJson<Record<string, { pid: string }>>(data, "fewrel", "relations80.json");
  return new Map(Object.entries(relations).map(([name, { pid }]) => [name, pid]));
}

/** The ids of a fold's ten test labels. */
export function readFold(data: string, fold: number): string[] {
  const splits = readJson<Record<string, { test: string[] }>>(data, "fewrel", "zerorte_splits.json");
  const ids = fewRelIds(data);
  return splits[`unseen_10_seed_${fold}`]!.test.map((name) => ids.get(name)!);
}

/** Every property that a zero-shot measure asks about. */
export function unseenProperties(data: string): string[] {
  return [...new Set([...FOLDS.flatMap((fold) => readFold(data, fold)), ...WIKI_ZSL])];
}

/** A file in RelationPrompt's format, with at most `cap` sentences for each label. */
export function readTriplets(path: readonly string[], cap = SENTENCES_PER_LABEL): LabelledSentence[] {
  type Row = { triplets: { tokens: string[]; head: number[]; tail: number[]; label_id: string }[] };
  const counts = new Map<string, number>();
  return readLines(...path).flatMap((line) => {
    const { triplets } = JSON.parse(line) as Row;
    const { tokens, label_id: first } = triplets[0]!;
    if (counts.set(first, (counts.get(first) ?? 0) + 1).get(first)! > cap) return [];
    const { text, spanOf } = joined(tokens);
    const covering = (indices: readonly number[]): Span => spanOf(indices[0]!, indices.at(-1)! + 1);
    const accepted = triplets.map(({ head, tail, label_id: label }) => ({
      head: covering(head),
      tail: covering(tail),
      label,
    }));
    return [reviewed(text, accepted, [])];
  });
}

export function readFewRel(data: string, cap?: number): LabelledSentence[] {
  return readTriplets([data, "fewrel", "merged80_cased.jsonl"], cap);
}

interface DocredDocument {
  readonly sents: string[][];
  readonly vertexSet: { pos: [number, number]; sent_id: number; type: string }[][];
  readonly labels: { r: string; h: number; t: number; evidence: number[] }[];
}

/** `masked` holds triplets that are true of the document, but that the sentence may not state. */
export type MaskedSentence = LabelledSentence & { readonly masked?: readonly LabelledSpans[] };

/** Mentions this close, in tokens, are taken to state a triplet that names no evidence. */
const ADJACENT = 4;

/** Re-DocRED sentence by sentence. Where an entity is mentioned twice, the closest two mentions state its triplet. */
export function readRedocred(data: string): MaskedSentence[] {
  const documents = ["dev", "test"].flatMap((part) =>
    readJson<DocredDocument[]>(data, "redocred", `${part}_revised.json`),
  );
  return documents.flatMap(({ sents, vertexSet, labels }) =>
    sents.map((tokens, sentence) => {
      const { text, spanOf } = joined(tokens);
      const here = vertexSet.map((mentions) => mentions.filter(({ sent_id }) => sent_id === sentence));
      const [accepted, masked]: LabelledSpans[][] = [[], []];
      for (const { r: label, h, t, evidence } of labels) {
        const pairs = here[h]!.flatMap(({ pos: head }) =>
          here[t]!.map(({ pos: tail }) => ({ head, tail, gap: Math.max(tail[0] - head[1], head[0] - tail[1]) })),
        );
        for (const [rank, { head, tail, gap }] of pairs.toSorted((a, b) => a.gap - b.gap).entries()) {
          const isStated = evidence.length > 0 ? evidence.includes(sentence) : gap <= ADJACENT;
          (rank === 0 && gap >= 0 && isStated ? accepted : masked)!.push({
            head: spanOf(...head),
            tail: spanOf(...tail),
            label,
          });
        }
      }
      const mentions = here.flat().map(({ pos, type }): TypedSpan => ({ span: spanOf(...pos), type }));
      return { ...reviewed(text, accepted!, mentions), masked };
    }),
  );
}
