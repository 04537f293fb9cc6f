import { z } from "zod";
import type { Span } from "../../../shared/span.ts";
import { bySentence, flatten, LOOKS_COMPLETE, textsOf, tokensOf } from "../flatten.ts";
import { Id, readJsonRecords } from "../json-records.ts";
import { type Reader, RecordFault } from "../reading.ts";
import { TokenBuilder, tokenRange, Tokens } from "../tokens.ts";
import { jsonFile, jsonList, type StartWriter } from "../writing.ts";

const Entity = z.object({ type: z.string(), start: z.int(), end: z.int() });
type Entity = z.infer<typeof Entity>;

const Sentence = z.object({
  tokens: Tokens,
  entities: z.array(Entity).nullish(),
  /** In place of the entities, in a related format. */
  tags: Tokens.nullish(),
  relations: z.array(z.object({ type: z.string(), head: z.int(), tail: z.int() })).nullish(),
  orig_id: Id.nullish(),
});

/** Reads BILOU tags, and BIO or BIOES. */
function entitiesIn(tags: readonly string[]): Entity[] {
  const entities: Entity[] = [];
  for (const [index, tag] of tags.entries()) {
    if (tag === "O") continue;
    const [, place, type] = /^([BILUES])-(.+)$/.exec(tag) ?? [];
    if (!place || !type) throw new RecordFault(`tags[${index}]: expected O or a tag such as B-PER, not "${tag}".`);
    const last = entities.at(-1);
    if ("ILE".includes(place) && last?.end === index && last.type === type) last.end++;
    else entities.push({ type, start: index, end: index + 1 });
  }
  return entities;
}

export const read: Reader = (reading) =>
  readJsonRecords(reading, Sentence, ({ tokens, entities, tags, relations, orig_id }, metadata) => {
    const builder = new TokenBuilder([tokens], { name: orig_id ?? undefined, metadata });
    const mentions = (entities ?? entitiesIn(tags ?? [])).map(({ type, start, end }, index) =>
      builder.addMention([builder.range(`entities[${index}]`, start, end)], { type }),
    );
    for (const [index, relation] of (relations ?? []).entries()) {
      const [head, tail] = [mentions[relation.head], mentions[relation.tail]];
      if (head && tail) builder.addTriplet({ head, tail, label: relation.type });
      else
        builder.loseTriplet(
          `relations[${index}] names the entity ${head ? relation.tail : relation.head}, which is missing.`,
        );
    }
    if (relations) builder.reviewed = {};
    return builder;
  });

/** SpERT keeps the name "None" for itself. */
function allowed(name: string): string {
  return name === "None" ? "None_" : name;
}

export const write: StartWriter = (writing) => ({
  open: () =>
    jsonList((document) => {
      const flat = flatten(writing, { types: true, metadata: true, mentions: true }, document);
      return bySentence(flat).flatMap((unit, index) => {
        const { mentions, links, isComplete } = unit;
        if (!isComplete && links.length === 0) {
          writing.lose("Sentences are left out, as they have no triplet and are not reviewed");
          return [];
        }
        if (!isComplete) writing.lose(LOOKS_COMPLETE);
        const tokens = tokensOf(flat.header, unit);
        const entityOf = (type: string, [start, end]: Span): Entity => ({ type: allowed(type), start, end });
        return {
          ...flat.header.metadata,
          tokens: textsOf(tokens),
          entities: mentions.map(({ type, extent }) => entityOf(type, tokenRange(tokens, extent))),
          relations: links.map(({ head, tail, label }) => ({
            type: allowed(label),
            head: mentions.indexOf(head),
            tail: mentions.indexOf(tail),
          })),
          orig_id: flat.sentences.length === 1 ? flat.header.name : `${flat.header.name}#${index + 1}`,
        };
      });
    }),
  finish() {
    const entities = writing.allTypes.map(allowed).map((name) => [name, { short: name, verbose: name }]);
    const relations = writing.allLabels.map(({ name, description = name, symmetric = false }) => [
      allowed(name),
      { short: allowed(name), verbose: description, symmetric },
    ]);
    return [jsonFile({ entities: Object.fromEntries(entities), relations: Object.fromEntries(relations) })];
  },
});
