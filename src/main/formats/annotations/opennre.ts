import { z } from "zod";
import type { Span } from "../../../shared/span.ts";
import { DocumentBuilder, knownEntity } from "../builder.ts";
import { placeClaims } from "../claims.ts";
import { findWords } from "../find-words.ts";
import { flatten, type FlatMention, textsOf, tokensOf } from "../flatten.ts";
import { Id, readJsonRecords } from "../json-records.ts";
import { addPair, pairsOf } from "../pair-records.ts";
import { type Reader, RecordFault } from "../reading.ts";
import { TokenBuilder, tokenRange, Tokens } from "../tokens.ts";
import { jsonFile, jsonLines, type StartWriter } from "../writing.ts";
import { parseLiteral } from "./python-literal.ts";

const End = z.object({
  name: z.string().nullish(),
  id: Id.nullish(),
  type: z.string().nullish(),
  pos: z.tuple([z.int(), z.int()]).nullish(),
});
const Instance = z.object({
  text: z.string().nullish(),
  token: Tokens.nullish(),
  h: End,
  t: End,
  relation: z.string().nullish(),
});

const NO_RELATION = "NA";

export const read: Reader = (reading) =>
  readJsonRecords(
    reading,
    Instance,
    ({ text, token, h, t, relation }, metadata, open) => {
      if (!text && !token) throw new RecordFault('it needs a "text" or a "token".');
      const builder = text
        ? DocumentBuilder.continuing(open, { text, metadata, isPart: true, bounds: [[0, text.length]] })
        : TokenBuilder.forPart(open, token!, metadata);

      function spansOf(field: string, { name, pos }: z.infer<typeof End>): Span[] | undefined {
        if (!pos) return findWords(builder.text, name ?? "").slice(0, 1);
        if (builder instanceof TokenBuilder) return [builder.range(`${field}.pos`, ...pos)];
        // The name may be that of the entity rather than of the mention, so it cannot check the offsets.
        return placeClaims(builder, [{ name: field, spans: [pos] }], "code-points")[0];
      }

      const [head, tail] = Object.entries({ h, t }).map(([field, end]) => {
        const spans = spansOf(field, end);
        if (!spans?.length) return undefined;
        const entity = end.id ? knownEntity(end.id, builder.phrase(spans).text) : undefined;
        return builder.addMention(spans, { type: end.type, entity });
      });
      if (head && tail) return addPair(reading, builder, { head, tail, relation });
      builder.loseTriplet(`${JSON.stringify((head ? t : h).name ?? "")} is not in the text.`);
      return builder;
    },
    { parse: parseLiteral },
  );

/** The reference loader reads each line as Python, so no value may be true, false or null. */
export const write: StartWriter = (writing) => ({
  open: () =>
    jsonLines((document) => {
      const flat = flatten(writing, { entities: "external" }, document);
      return pairsOf(writing, flat, "all").flatMap((unit) => {
        const tokens = tokensOf(flat.header, unit);
        const token = textsOf(tokens);
        const endOf = ({ text, entity, extent }: FlatMention): object => ({
          name: text,
          id: entity?.externalId,
          pos: tokenRange(tokens, extent),
        });
        return unit.pairs.map(({ head, tail, label = NO_RELATION }) => ({
          token,
          h: endOf(head),
          t: endOf(tail),
          relation: label,
        }));
      });
    }),
  finish() {
    const names = new Set([NO_RELATION, ...writing.allLabels.map(({ name }) => name)]);
    return [jsonFile(Object.fromEntries(Array.from(names, (name, index) => [name, index])))];
  },
});
