// What the formats share whose record is one pair of mentions in one sentence.
import { overlap, type Phrase } from "../../shared/phrase.ts";
import type { DocumentBuilder } from "./builder.ts";
import { bySentence, type FlatDocument, type FlatMention, type FlatSentence, type Link } from "./flatten.ts";
import type { Reading } from "./reading.ts";
import type { Writing } from "./writing.ts";

const NO_RELATION = /^(no_relation|NA|Other)$/i;

/** A label without the direction that SemEval adds to it, or nothing for the labels that mean "no relation". */
export function directed(name: string): { label: string; isReversed: boolean } | undefined {
  const [, label = "", first] = /^(.*?)(?:\(e([12]), ?e[12]\))?$/is.exec(name.trim())!;
  return NO_RELATION.test(label) ? undefined : { label, isReversed: first === "2" };
}

export interface LabelledPair {
  readonly head: Phrase;
  readonly tail: Phrase;
  /** Missing in a blind test set. */
  readonly relation: string | null | undefined;
  readonly id?: string | null;
}

/** A pair that has no relation stays as two mentions in a reviewed sentence. */
export function addPair(reading: Reading, builder: DocumentBuilder, pair: LabelledPair): DocumentBuilder {
  if (!pair.relation?.trim()) return builder;
  builder.reviewed = {};
  if (reading.options.reviewed === undefined) {
    reading.log.note(
      "This format labels chosen pairs, not every relation of a sentence. Its sentences count as reviewed, as is usual " +
        "when training on it. To complete them yourself, import them as not reviewed.",
    );
  }
  const relation = directed(pair.relation);
  if (!relation) {
    reading.log.note(`A pair labelled ${pair.relation.trim()} becomes two mentions without a triplet.`);
    return builder;
  }
  const [head, tail] = relation.isReversed ? [pair.tail, pair.head] : [pair.head, pair.tail];
  builder.addTriplet({ id: pair.id ?? "", head, tail, label: relation.label });
  return builder;
}

/** A link or, without a label, two mentions that have no relation. */
export type Pair = Pick<Link, "head" | "tail"> & Partial<Link>;

/** The sentences that have pairs to write. The unrelated pairs come from complete sentences only. */
export function pairsOf(
  writing: Writing,
  flat: FlatDocument,
  kinds: "related" | "all",
): (FlatSentence & { pairs: Pair[] })[] {
  const identity = ({ entity, index }: FlatMention): string | number => entity?.id ?? index;
  const keyOf = (one: FlatMention, other: FlatMention): string => `${identity(one)} ${identity(other)}`;
  const related = new Set(flat.links.flatMap(({ head, tail }) => [keyOf(head, tail), keyOf(tail, head)]));

  function unrelated(mentions: readonly FlatMention[]): Pair[] {
    const isUnrelated = (head: FlatMention, tail: FlatMention): boolean =>
      identity(head) !== identity(tail) && !related.has(keyOf(head, tail)) && overlap(head.spans, tail.spans) === 0;
    return mentions.flatMap((head, index) =>
      mentions.slice(index + 1).flatMap((tail) => (isUnrelated(head, tail) ? [{ head, tail }] : [])),
    );
  }

  return bySentence(flat).flatMap((unit) => {
    const pairs = [...unit.links, ...(kinds === "all" && unit.isComplete ? unrelated(unit.mentions) : [])];
    if (pairs.length > 0) return [{ ...unit, pairs }];
    writing.lose("Sentences are left out, as they have no pair to write");
    return [];
  });
}
