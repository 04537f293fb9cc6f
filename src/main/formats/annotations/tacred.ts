import { z } from "zod";
import type { AnnotatedDocument } from "../../../shared/document.ts";
import type { Phrase } from "../../../shared/phrase.ts";
import { flatten, textsOf, tokensOf } from "../flatten.ts";
import { fieldsOf, Id, readJsonRecords } from "../json-records.ts";
import { addPair, pairsOf } from "../pair-records.ts";
import type { Reader } from "../reading.ts";
import { TokenBuilder, tokenRange, Tokens } from "../tokens.ts";
import { jsonList, type StartWriter } from "../writing.ts";

/** Ends are inclusive. */
const Instance = z.object({
  id: Id.nullish(),
  relation: z.string().nullish(),
  token: Tokens,
  subj_start: z.int(),
  subj_end: z.int(),
  subj_type: z.string().nullish(),
  obj_start: z.int(),
  obj_end: z.int(),
  obj_type: z.string().nullish(),
});

/** The reference loader needs these for each token. It reads "<UNK>" as a tag that it does not know. */
const FILLERS = { stanford_pos: "<UNK>", stanford_ner: "<UNK>", stanford_head: 0, stanford_deprel: "<UNK>" };

export const read: Reader = (reading) =>
  readJsonRecords(reading, Instance, (record, extra, open) => {
    const isFiller = (value: unknown): boolean =>
      Array.isArray(value) && value.every((tag) => tag === "<UNK>" || tag === 0);
    const metadata = fieldsOf(extra, (key) => !(Object.hasOwn(FILLERS, key) && isFiller(extra[key])));
    const builder = TokenBuilder.forPart(open, record.token, metadata);
    const addEnd = (role: "subj" | "obj"): Phrase =>
      builder.addMention([builder.range(role, record[`${role}_start`], record[`${role}_end`] + 1)], {
        type: record[`${role}_type`],
      });
    return addPair(reading, builder, {
      head: addEnd("subj"),
      tail: addEnd("obj"),
      relation: record.relation,
      id: record.id,
    });
  });

export const write: StartWriter = (writing) => {
  const ids = new Set<string>();

  function unique(wanted: string): string {
    const id = ids.has(wanted) ? `${wanted}-${ids.size}` : wanted;
    ids.add(id);
    return id;
  }

  function recordsOf(document: AnnotatedDocument): object[] {
    const flat = flatten(writing, { types: true, metadata: true }, document);
    const metadata = fieldsOf(
      flat.header.metadata ?? {},
      (key) => !Object.hasOwn(Instance.shape, key) && !Object.hasOwn(FILLERS, key),
    );
    return pairsOf(writing, flat, "all").flatMap((unit) => {
      const tokens = tokensOf(flat.header, unit);
      const token = textsOf(tokens);
      const [stanford_pos, stanford_ner, stanford_head, stanford_deprel] = Object.entries(FILLERS).map(
        ([key, filler]) => {
          const kept = flat.header.metadata?.[key];
          return Array.isArray(kept) && kept.length === tokens.length ? kept : tokens.map(() => filler);
        },
      );
      return unit.pairs.map(({ head, tail, label = "no_relation", triplet }) => {
        const [subject, object] = [tokenRange(tokens, head.extent), tokenRange(tokens, tail.extent)];
        return {
          id: unique(triplet?.id ?? flat.header.id),
          relation: label,
          token,
          subj_start: subject[0],
          subj_end: subject[1] - 1,
          subj_type: head.type,
          obj_start: object[0],
          obj_end: object[1] - 1,
          obj_type: tail.type,
          stanford_pos,
          stanford_ner,
          stanford_head,
          stanford_deprel,
          ...metadata,
        };
      });
    });
  }

  return { open: () => jsonList(recordsOf) };
};
