import { z } from "zod";
import type { Phrase } from "../../../shared/phrase.ts";
import { idOf } from "../../text/ids.ts";
import { bySentence, flatten, type FlatMention, type Link, passesAsAnnotated, textsOf, tokensOf } from "../flatten.ts";
import { readJsonRecords } from "../json-records.ts";
import type { Reader } from "../reading.ts";
import { TokenBuilder, tokenRange, Tokens } from "../tokens.ts";
import { jsonFile, jsonList, type StartWriter } from "../writing.ts";

const Vertex = z.object({ sent_id: z.int(), pos: z.tuple([z.int(), z.int()]), type: z.string().nullish() });
const Document = z.object({
  title: z.string().nullish(),
  sents: z.array(Tokens),
  vertexSet: z.array(z.array(Vertex)),
  /** Missing in a blind test set. */
  labels: z.array(z.object({ h: z.int(), t: z.int(), r: z.string(), evidence: z.array(z.int()).nullish() })).nullish(),
});

/** The attribute that keeps a relation's evidence: the indexes of sentences, such as "0, 2". */
const EVIDENCE = "evidence";

interface Placed {
  readonly phrase: Phrase;
  readonly sentence: number;
}

/** A relation joins entities, and a triplet mentions: those in the evidence, then in one sentence, then the nearest. */
function closestPair(heads: readonly Placed[], tails: readonly Placed[], evidence: readonly number[]): Placed[] {
  let best = { pair: [] as Placed[], cost: Infinity };
  for (const head of heads) {
    for (const tail of tails) {
      const outside = [head, tail].filter(({ sentence }) => !evidence.includes(sentence)).length;
      const distance = Math.abs(head.phrase.spans[0]![0] - tail.phrase.spans[0]![0]);
      const cost = 1e10 * outside + 1e9 * Number(head.sentence !== tail.sentence) + distance;
      if (cost < best.cost) best = { pair: [head, tail], cost };
    }
  }
  return best.pair;
}

export const read: Reader = (reading) =>
  readJsonRecords(reading, Document, ({ title, sents, vertexSet, labels }, metadata) => {
    const builder = new TokenBuilder(sents, { name: title ?? undefined, metadata });
    const documentId = idOf(title ?? "", builder.text).slice(0, 12);
    const clusters = vertexSet.map((vertices, index) => {
      const spans = vertices.map(({ pos, sent_id }) => builder.range(`vertexSet[${index}]`, ...pos, sent_id));
      const words = spans.toSorted((a, b) => a[0] - b[0]).map((span) => builder.text.slice(...span));
      const aliases = words.length > 1 ? [...new Set(words)].slice(1) : [];
      const entity = { id: `${documentId}-${spans[0]?.[0]}-${spans[0]?.[1]}`, name: words[0] ?? "", aliases };
      return vertices.map(({ type, sent_id }, place) => ({
        phrase: builder.addMention([spans[place]!], { type, entity }),
        sentence: sent_id,
      }));
    });
    for (const [index, { h, t, r, evidence }] of (labels ?? []).entries()) {
      const [head, tail] = closestPair(clusters[h] ?? [], clusters[t] ?? [], evidence ?? []);
      const attributes = evidence?.length ? { [EVIDENCE]: evidence.join(", ") } : undefined;
      if (head && tail) builder.addTriplet({ head: head.phrase, tail: tail.phrase, label: r, attributes });
      else builder.loseTriplet(`labels[${index}] names the entity ${clusters[h]?.length ? t : h}, which is missing.`);
    }
    if (labels) builder.reviewed = {};
    return builder;
  });

function clusterOf({ entity, index }: FlatMention): string | number {
  return entity?.id ?? index;
}

export const write: StartWriter = (writing) => ({
  open: () =>
    jsonList((document) => {
      const stated = new Set<string>();
      function repeats({ head, tail, label }: Link): string | undefined {
        const key = JSON.stringify([clusterOf(head), clusterOf(tail), label]);
        return stated.size === stated.add(key).size ? "another has the same label and entities" : undefined;
      }
      const holds = {
        types: true,
        entities: true,
        metadata: true,
        mentions: true,
        crossing: true,
        attributes: [EVIDENCE],
      } as const;
      const flat = flatten(writing, holds, document, repeats);
      const sentences = bySentence(flat).map((unit) => tokensOf(flat.header, unit));
      const places = new Map(flat.sentences.map((sentence, index) => [sentence, index]));
      const clusters = Map.groupBy(flat.mentions, clusterOf);
      const indexes = new Map(Array.from(clusters.keys(), (key, index) => [key, index]));

      function vertexOf({ text, sentence, extent, type }: FlatMention): object {
        const index = places.get(sentence)!;
        return { name: text, sent_id: index, pos: tokenRange(sentences[index]!, extent), type };
      }

      function labelOf({ head, tail, label, triplet }: Link): object {
        const kept =
          String(triplet.attributes?.[EVIDENCE] ?? "")
            .match(/\d+/g)
            ?.map(Number) ?? [];
        const own = new Set([places.get(head.sentence)!, places.get(tail.sentence)!].sort((a, b) => a - b));
        const isCurrent =
          flat.header.tokenised &&
          !document.isExcerpt &&
          triplet.origin === "import" &&
          kept.every((index) => index < sentences.length);
        const r = writing.label(label).externalId ?? label;
        return {
          h: indexes.get(clusterOf(head)),
          t: indexes.get(clusterOf(tail)),
          r,
          evidence: isCurrent ? kept : [...own],
        };
      }

      const labels = passesAsAnnotated(writing, flat, flat.links.length > 0) ? flat.links.map(labelOf) : undefined;
      const vertexSet = Array.from(clusters.values(), (mentions) => mentions.map(vertexOf));
      return [{ ...flat.header.metadata, title: flat.header.name, sents: sentences.map(textsOf), vertexSet, labels }];
    }),
  finish: () => [
    jsonFile(Object.fromEntries(writing.allLabels.map(({ externalId, name }) => [externalId ?? name, name]))),
  ],
});
