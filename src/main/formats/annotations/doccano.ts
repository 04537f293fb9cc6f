import { z } from "zod";
import type { AnnotatedDocument } from "../../../shared/document.ts";
import { OFFSET_UNITS } from "../../../shared/formats.ts";
import type { Span } from "../../../shared/span.ts";
import { DocumentBuilder, NAME_KEY } from "../builder.ts";
import { placeClaims } from "../claims.ts";
import { countOverlaps, flatten, type Link, metadataWithName, countReviewLosses } from "../flatten.ts";
import { checked, fieldsOf, Id, readJsonRecords } from "../json-records.ts";
import { SPANS_AND_LINKS } from "../losses.ts";
import type { Reader } from "../reading.ts";
import { jsonLines, type StartWriter } from "../writing.ts";

const Entity = z.object({ id: Id.nullish(), label: z.string(), start_offset: z.int(), end_offset: z.int() });
/** A project without relations lists its spans like this. */
const Listed = z
  .tuple([z.int(), z.int(), z.string()])
  .transform(([start_offset, end_offset, label]) => ({ id: null, label, start_offset, end_offset }));
const SpansOnly = z.object({ label: z.array(Listed).nullish() });
const Example = z.object({
  text: z.string(),
  entities: z.array(z.union([Entity, Listed])).nullish(),

  relations: z.array(z.object({ from_id: Id, to_id: Id, type: z.string() })).nullish(),
  Comments: z.array(z.unknown()).nullish(),
});

export const read: Reader = (reading) =>
  readJsonRecords(reading, Example, ({ text, entities, relations, Comments }, fields) => {
    // Beside entities, a label is the user's own metadata.
    const { label } = fields;
    const extra = fieldsOf(fields, (key) => fields[key] !== "" && (key !== "label" || Boolean(entities)));
    const unit = reading.options.offsets ?? "utf-16";
    const builder = new DocumentBuilder({ text, metadata: Comments?.length ? { ...extra, Comments } : extra });
    const listed = entities ?? checked(SpansOnly, { label }).label ?? [];
    const claims = listed.map(({ id, start_offset, end_offset }, index) => ({
      name: `the entity ${id ?? index}`,
      spans: [[start_offset, end_offset] as Span],
    }));
    const firstWide = text.search(/[\u{10000}-\u{10FFFF}\p{M}]|\r\n/u);
    if (firstWide >= 0 && listed.some(({ end_offset }) => end_offset > firstWide)) {
      reading.log.note(
        `doccano does not record what its offsets count, and here it matters. They are read as "${OFFSET_UNITS[unit]}": check the words after an emoji or accent.`,
      );
    }
    const phrases = new Map(
      placeClaims(builder, claims, unit).map((spans, index) => [
        listed[index]!.id,
        spans && builder.addMention(spans, { type: listed[index]!.label }),
      ]),
    );
    for (const [index, { from_id, to_id, type }] of (relations ?? []).entries()) {
      const [head, tail] = [phrases.get(from_id), phrases.get(to_id)];
      if (head && tail) builder.addTriplet({ head, tail, label: type });
      else builder.loseTriplet(`relations[${index}] names the entity ${head ? to_id : from_id}, which is missing.`);
    }
    // A text without entities may be one that nobody has looked at, and a project of spans says nothing of relations.
    if (relations && listed.length > 0) builder.reviewed = {};
    return builder;
  });

const MAX_LABEL_LENGTH = 100;

function obstacleTo({ label }: Link): string | undefined {
  return label.length > MAX_LABEL_LENGTH ? `their label has more than ${MAX_LABEL_LENGTH} characters` : undefined;
}

export const write: StartWriter = (writing) => {
  // doccano's import fails unless every line has a value for every key, so a missing one is written as "".
  const keys = new Set([NAME_KEY]);

  function recordsOf(document: AnnotatedDocument): object[] {
    const flat = flatten(writing, SPANS_AND_LINKS, document, obstacleTo);
    countReviewLosses(writing, flat);
    writing.lose(
      "Mentions overlap another, which the doccano project must be set to allow",
      countOverlaps(flat.mentions),
    );
    const entities = flat.mentions.map(({ index, type, extent }) => ({
      id: index,
      label: type,
      start_offset: extent[0],
      end_offset: extent[1],
    }));
    const relations = flat.links.map(({ head, tail, label }) => ({
      from_id: head.index,
      to_id: tail.index,
      type: label,
    }));
    const own = new Map(Object.entries(metadataWithName(flat.header)));
    const metadata = Object.fromEntries(Array.from(keys, (key) => [key, own.get(key) ?? ""]));
    return [{ ...metadata, text: flat.text, entities, relations }];
  }

  return {
    survey(header) {
      for (const key of Object.keys(metadataWithName(header))) keys.add(key);
    },
    open: () => jsonLines(recordsOf),
  };
};
