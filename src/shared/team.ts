import { z } from "zod";
import { Signature } from "./decision.ts";
import { Name } from "./schema.ts";
import { Triplet } from "./triplet.ts";

/** Makes a project a work package: whom it is for, and whether they work without suggestions. */
export const Assignment = z.object({ annotator: Name, blind: z.boolean() });
export type Assignment = z.infer<typeof Assignment>;

/** One annotator's review of a sentence, as they handed it in. Adjudication leaves it as it is. */
export const Submission = Signature.extend({
  /** The accepted ones, and all that the sentence has in their view. */
  triplets: z.array(Triplet),
});
export type Submission = z.infer<typeof Submission>;

/** Several annotators have reviewed it, and what they disagree on has not been settled yet. */
export function isDisputed({
  reviewed,
  submissions = [],
}: {
  reviewed?: unknown;
  submissions?: readonly Submission[];
}): boolean {
  return !reviewed && submissions.length > 1;
}
