import { z } from "zod";
import type { Phrase } from "../../../shared/phrase.ts";
import { knownEntity } from "../builder.ts";
import { flatten, LOOKS_COMPLETE, textsOf, tokensOf } from "../flatten.ts";
import { readJsonRecords } from "../json-records.ts";
import { pairsOf } from "../pair-records.ts";
import type { Reader } from "../reading.ts";
import { TokenBuilder, tokenIndexes, Tokens } from "../tokens.ts";
import { jsonLines, type StartWriter } from "../writing.ts";

const Triplet = z.object({
  tokens: Tokens,
  head: z.array(z.int()),
  tail: z.array(z.int()),
  label: z.string(),
  head_id: z.string().nullish(),
  tail_id: z.string().nullish(),
});
const Sentence = z.object({ triplets: z.array(Triplet) });

export const read: Reader = (reading) =>
  readJsonRecords(reading, Sentence, ({ triplets }, metadata) => {
    const builder = new TokenBuilder([triplets[0]?.tokens ?? []], { metadata, isPart: true });
    builder.reviewed = {};
    for (const [index, triplet] of triplets.entries()) {
      const field = `triplets[${index}]`;
      function endOf(role: "head" | "tail"): Phrase {
        const phrase = builder.phrase(builder.listed(`${field}.${role}`, triplet[role]));
        const id = triplet[`${role}_id`];
        return id ? builder.addMention(phrase.spans, { entity: knownEntity(id, phrase.text) }) : phrase;
      }
      const isEmpty =
        !triplet.label.trim() || [triplet.head, triplet.tail].some((end) => end.length === 0 || end.includes(-1));
      if (isEmpty) builder.loseTriplet(`${field} lacks its head, tail or label.`);
      else if (triplet.tokens.join(" ") !== builder.text)
        builder.loseTriplet(`${field} has other tokens than the first.`);
      else builder.addTriplet({ head: endOf("head"), tail: endOf("tail"), label: triplet.label });
    }
    return builder;
  });

export const write: StartWriter = (writing) => ({
  open: () =>
    jsonLines((document) => {
      const flat = flatten(writing, { discontinuous: true, entities: "external" }, document);
      return pairsOf(writing, flat, "related").map((unit) => {
        if (!unit.isComplete) writing.lose(LOOKS_COMPLETE);
        const tokens = tokensOf(flat.header, unit);
        const triplets = unit.links.map(({ head, tail, label }) => ({
          tokens: textsOf(tokens),
          head: tokenIndexes(tokens, head.spans),
          tail: tokenIndexes(tokens, tail.spans),
          label,
          head_id: head.entity?.externalId ?? "",
          tail_id: tail.entity?.externalId ?? "",
          label_id: writing.label(label).externalId ?? "",
        }));
        return { triplets };
      });
    }),
});
