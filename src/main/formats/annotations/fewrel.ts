import { z } from "zod";
import type { Phrase } from "../../../shared/phrase.ts";
import { knownEntity } from "../builder.ts";
import { flatten, type FlatMention, textsOf, tokensOf } from "../flatten.ts";
import { type JsonRecord, objectsAtDepth, parseJson, readJsonRecords } from "../json-records.ts";
import { addPair, pairsOf } from "../pair-records.ts";
import type { Reader } from "../reading.ts";
import { TokenBuilder, tokenIndexes, Tokens } from "../tokens.ts";
import { jsonFile, jsonLine, type StartWriter } from "../writing.ts";

/** A name, the id of its entity, and the tokens of each of its mentions. */
const End = z.tuple([z.string(), z.string().nullable(), z.array(z.array(z.int())).min(1)]);
const Instance = z.object({ tokens: Tokens, h: End, t: End });

const WINDOW_RECORDS = 250_000;
const BATCH_SENTENCES = 100;

/**
 * FewRel lists by label. Bringing the records of one sentence together spares an import from merging them later,
 * which it would do all the same. So a rough look at their tokens is enough.
 */
async function* bySentence(batches: AsyncIterable<JsonRecord[]>): AsyncGenerator<JsonRecord[]> {
  let waiting: JsonRecord[] = [];
  function* grouped(): Generator<JsonRecord[]> {
    const groups = [...Map.groupBy(waiting, ({ text }) => /"tokens"[^\]]*/.exec(text)?.[0]).values()];
    waiting = [];
    for (let first = 0; first < groups.length; first += BATCH_SENTENCES)
      yield groups.slice(first, first + BATCH_SENTENCES).flat();
  }
  for await (const records of batches) if (waiting.push(...records) >= WINDOW_RECORDS) yield* grouped();
  yield* grouped();
}

export const read: Reader = (reading) =>
  readJsonRecords(
    reading,
    Instance,
    ({ tokens, h, t }, metadata, open, { key = '""' }) => {
      const builder = TokenBuilder.forPart(open, tokens, metadata);
      function addEnd(field: string, [name, id, mentions]: z.infer<typeof End>): Phrase {
        const [first, ...others] = mentions.map((indexes) => builder.listed(field, indexes));
        // The sets without a knowledge base repeat the name as the id.
        const entity = id && id.toLowerCase() !== name ? knownEntity(id, builder.phrase(first!).text) : undefined;
        const phrase = builder.addMention(first!, { entity });
        if (entity) for (const spans of others) builder.addMention(spans, { entity });
        return phrase;
      }
      return addPair(reading, builder, {
        head: addEnd("h", h),
        tail: addEnd("t", t),
        relation: String(parseJson(key)),
      });
    },
    { records: bySentence(objectsAtDepth(reading.input, 2)) },
  );

export const write: StartWriter = (writing) => ({
  open() {
    const byLabel = new Map<string, string[]>();
    return {
      add(document) {
        const flat = flatten(writing, { discontinuous: true, entities: "external" }, document);
        for (const unit of pairsOf(writing, flat, "related")) {
          const tokens = tokensOf(flat.header, unit);
          function endOf(mention: FlatMention): z.infer<typeof End> {
            const { text, entity } = mention;
            const others = entity?.externalId ? unit.mentions.filter((m) => m !== mention && m.entity === entity) : [];
            const lists = [mention, ...others].map(({ spans }) => tokenIndexes(tokens, spans));
            return [text.toLowerCase(), entity?.externalId ?? text.toLowerCase(), lists];
          }
          for (const { head, tail, label } of unit.links) {
            const id = writing.label(label).externalId ?? label;
            if (!byLabel.has(id)) byLabel.set(id, []);
            byLabel.get(id)!.push(jsonLine({ tokens: textsOf(tokens), h: endOf(head), t: endOf(tail) }));
          }
        }
        return [];
      },
      *close() {
        yield "{";
        for (const [place, [id, instances]] of [...byLabel].entries()) {
          yield `${place === 0 ? "" : ","}${JSON.stringify(id)}:[\n`;
          for (const [index, instance] of instances.entries()) yield (index === 0 ? "" : ",") + instance;
          yield "]";
        }
        yield "}\n";
      },
    };
  },
  finish() {
    const names = writing.allLabels.map(({ externalId, name, description = "" }) => [
      externalId ?? name,
      [name, description],
    ]);
    return [jsonFile(Object.fromEntries(names))];
  },
});
