import { z } from "zod";

export const Status = z.enum(["suggested", "accepted", "rejected"]);
export type Status = z.infer<typeof Status>;

export const Origin = z.enum(["model", "person", "rule", "synthetic", "import"]);
export type Origin = z.infer<typeof Origin>;

/** Who decided, when and how. */
export const Signature = z.object({
  annotator: z.string(),
  /** ISO 8601, in UTC. */
  time: z.string(),
  /** Made for many triplets at once. */
  bulk: z.literal(true).optional(),
  /** Made with the suggestions hidden. */
  blind: z.literal(true).optional(),
});
export type Signature = z.infer<typeof Signature>;

/** One entry of a triplet's history. */
export const Decision = Signature.extend({
  action: z.enum(["add", "accept", "reject", "revise", "swap", "relabel", "set-attribute"]),
  /** The id of the suggestion that this decision answered. */
  suggestion: z.string().optional(),
  /** The words and label that it replaced, as far as they changed. An empty text stands for none. */
  before: z.partialRecord(z.enum(["head", "relation", "tail", "label"]), z.string()).optional(),
});
export type Decision = z.infer<typeof Decision>;
