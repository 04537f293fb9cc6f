import { z } from "zod";
import { Signature } from "./decision.ts";
import { Mention } from "./mention.ts";
import { type Attributes, isSymmetric, Name, type Schema } from "./schema.ts";
import { phraseKey, Triplet, wordsKey } from "./triplet.ts";

/** Makes a project a work package: whom it is for, and whether they work without suggestions. */
export const Assignment = z.object({ annotator: Name, blind: z.boolean() });
export type Assignment = z.infer<typeof Assignment>;

/** One annotator's review of a sentence, as they handed it in. Adjudication leaves it as it is. */
export const Submission = Signature.extend({
  /** Those that they accepted, which are all that the sentence has in their view, and those that they rejected. */
  triplets: z.array(Triplet),
  /** Those that they accepted, if any. */
  mentions: z.array(Mention).optional(),
});
export type Submission = z.infer<typeof Submission>;

export function acceptedIn({ triplets }: Pick<Submission, "triplets">): Triplet[] {
  return triplets.filter(({ status }) => status === "accepted");
}

/** Equal for triplets with the same head, tail and label or, without a label, the same relation phrase. */
export function agreementKey(triplet: Triplet, schema: Schema): string {
  if (triplet.label === undefined) return wordsKey(triplet);
  const ends = [phraseKey(triplet.head), phraseKey(triplet.tail)];
  return JSON.stringify([isSymmetric(schema, triplet.label) ? ends.sort() : ends, triplet.label]);
}

export function attributesKey(attributes: Attributes = {}): string {
  return JSON.stringify(Object.entries(attributes).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Equal for triplets that need no adjudication: the same statement with the same attributes. */
export function claimKey(triplet: Triplet, schema: Schema): string {
  return agreementKey(triplet, schema) + attributesKey(triplet.attributes);
}

/** The submissions that accept a triplet. */
export function supportersOf(triplet: Triplet, submissions: readonly Submission[], schema: Schema): Submission[] {
  const claim = claimKey(triplet, schema);
  return submissions.filter((one) => acceptedIn(one).some((other) => claimKey(other, schema) === claim));
}
